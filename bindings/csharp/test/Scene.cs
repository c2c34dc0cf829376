using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Strafelab.Test
{
    /// <summary>tests/promises/shared_scene.hpp with Unity's axes, where a unit is 1/32.</summary>
    internal static class Scene
    {
        public static Vec3 Point(int x, int y, int z) => new Vec3(x / 32f, z / 32f, y / 32f);

        public static World WorldOf(params Shape[] shapes) => new World(Axes.YUpLeftHanded, shapes, 1 / 32f);

        public static World Load()
        {
            int[] numbers = Regex.Replace(File.ReadAllText("tests/capi/scene.inc"), "//.*", "").Split(',')
                .Select(word => int.Parse(word, CultureInfo.InvariantCulture)).ToArray();
            var rest = new Queue<int>(numbers);
            Func<int, int[]> take = count => Enumerable.Range(0, count).Select(_ => rest.Dequeue()).ToArray();
            var shapes = new List<Shape>();
            while (rest.Count > 0)
            {
                int[] head = take(7);
                Vec3[] points = Enumerable.Range(0, head[5]).Select(_ => take(3))
                    .Select(v => Point(v[0], v[1], v[2])).ToArray();
                Shape shape = head[0] == 0 ? Shape.Box(points[0], points[1])
                    : head[0] == 1 ? Shape.Hull(points) : Shape.Mesh(points, take(head[6]));
                shape.Contents = (Contents)head[1];
                shape.Body = (uint)head[2];
                shape.Surface = (Surface)head[3];
                shape.Friction = head[4] / 100f;
                shapes.Add(shape);
            }
            return WorldOf(shapes.ToArray());
        }

        public static Command CommandAt(int tick)
        {
            int dice = (int)(unchecked((uint)(tick / 16 + 1) * 2654435761u) >> 8);
            return new Command
            {
                Forward = dice % 4 == 0 ? 0 : 1,
                Side = (dice >> 2) % 3 - 1,
                Held = ((dice >> 5) % 3 == 0 ? Held.Jump : 0) | ((dice >> 8) % 7 == 0 ? Held.Crouch : 0) |
                    ((dice >> 14) % 2 == 0 ? Held.Sprint : 0),
                Pitch = (dice >> 11) % 61 - 30,
                Yaw = 90 - (tick / 128 * 77 + tick % 128),
            };
        }

        public static Placement LiftAt(int tick) => new Placement
        {
            Position = Point(-300, 250, 50 - Math.Abs(tick % 100 - 50)),
            Axis = new Vec3(0, 1, 0),
            Degrees = -tick,
        };

        public static World Lift() => WorldOf(Shape.Box(Point(-90, -60, -16), Point(90, 60, 0)));

        public static ulong Hash()
        {
            var player = new Player(Point(0, 300, 40), new Settings(), Load());
            player.Settings.Load("sv_airjumps 1");
            player.Settings.Set("sv_sprint", 1.5f);
            ulong hash = 0;
            for (int tick = 0; tick < 8000; tick++)
            {
                if (tick % 500 == 100) { player.Launch(Point(300, -200, 400)); }
                if (tick % 500 == 499 && !player.Teleport(Point(-300, 250, 100), 0)) { return 0; }
                if (tick == 4000) { player.World.AddMover(9, Lift(), LiftAt(0)); }
                if (tick >= 4000) { player.World.Move(9, LiftAt(tick - 4000)); }
                player.Step(CommandAt(tick));
                uint eye = BitConverter.ToUInt32(BitConverter.GetBytes(player.Look(0, 0).Position.Y * 32), 0);
                hash = unchecked((hash ^ player.Hash() ^ eye) * 0x100000001B3);
            }
            return hash;
        }
    }
}
