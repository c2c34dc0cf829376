// One side of the benchmark that `run` describes.

using System;
using System.Diagnostics;
using System.Linq;
using Strafelab;
using Strafelab.Test;

Command[] commands = Enumerable.Range(0, 4000).Select(Scene.CommandAt).ToArray();
var start = new Player(Scene.Point(0, 300, 40), new Settings(args[0]), Scene.Load());
var player = new Player(default, start.Settings, start.World);
double best = double.MaxValue;
for (int repeat = 0; repeat < 300; repeat++)
{
    long begun = Stopwatch.GetTimestamp();
    player.CopyFrom(start);
    foreach (Command command in commands) { player.Step(command); }
    best = Math.Min(best, Stopwatch.GetElapsedTime(begun).TotalNanoseconds);
}
Console.WriteLine($"{best / commands.Length} {player.Hash()}");
