using System;
using System.IO;
using System.Linq;
using static Strafelab.Test.Scene;
using static Strafelab.Test.Tests;
using Game = Strafelab.Scene; // In this namespace, Scene is the lone player's pinned one.

namespace Strafelab.Test
{
    internal static class SceneTests
    {
        private const string GateMap = "tests/capi/gate.map";
        private const double Unit = 0.0254;

        private static readonly Box Cube = new Box(new Vec3(-0.5f, 0, 1), new Vec3(0.5f, 1, 2));

        public static void Run()
        {
            string pinned = File.ReadAllText("tests/capi/busy_hash.inc").Trim().TrimEnd('U');
            Expect(BusyScene.Hash() == Convert.ToUInt64(pinned, 16));
            CratesAndTriggers();
            Movers();
            Queries();
            Rewinding();
            Maps();
            Mistakes();
            NoGarbage();
        }

        private static World Floor()
        {
            Shape floor = Shape.Box(new Vec3(-99, -1, -99), new Vec3(99, 0, 99));
            floor.Body = 3;
            return new World(Axes.YUpLeftHanded, new[] { floor });
        }

        private static Game OnFloor(out uint player)
        {
            var scene = new Game(Floor(), new Settings());
            player = scene.AddPlayer(new Vec3());
            return scene;
        }

        private static void Play(Game scene, int ticks)
        {
            for (int tick = 0; tick < ticks; tick++) { scene.Step(); }
        }

        private static SceneEvent NextEvent(Game scene, SceneEventKind kind) =>
            Enumerable.Range(0, 500).SelectMany(_ =>
            {
                scene.Step();
                return Enumerable.Range(0, scene.EventCount).Select(scene.EventAt);
            }).First(found => found.Kind == kind);

        private static void CratesAndTriggers()
        {
            Game scene = OnFloor(out uint player);
            uint stuck = scene.AddCrate(Cube, pushSpeed: 0);
            scene.SetCommand(player, new Command { Forward = 1 });
            Play(scene, 72);
            Expect(Near(scene.Body(stuck).Placement.Position.Z, 1.5) && scene.GetCommand(player).Forward == 1);
            scene.Remove(stuck);

            var area = new Box(new Vec3(-1, 0, 4), new Vec3(1, 0.1f, 9));
            uint crate = scene.AddCrate(Cube, pushSpeed: 2), plate = scene.AddTrigger(area);
            SceneEvent entered = NextEvent(scene, SceneEventKind.Entered);
            Expect(entered.Body == crate && entered.Other == plate && entered.Text.Length == 0);
            BodyInfo info = scene.Body(crate);
            Expect(info.Kind == BodyKind.Crate && info.IsPresent && Near(info.Bounds.Max.Z - info.Bounds.Min.Z, 1));
            Expect(Near(scene.StateOf(player).Velocity.Z, 2) && scene.GroundOf(player).Body == 3);
            Expect(Enumerable.Range(0, scene.StateOf(player).ContactCount)
                .Any(index => scene.ContactAt(player, index).Body == 3));
            Expect(scene.Occupants(plate).Single() == crate && scene.Overlaps(area).Length == 2);
            Expect(scene.Bodies().SequenceEqual(new[] { player, crate, plate }));
        }

        private static void Movers()
        {
            Game scene = OnFloor(out uint player);
            var high = new Placement { Position = new Vec3(0, 9, 0) };
            uint ceiling = scene.AddMover(Floor(), high);
            var low = new Placement { Position = new Vec3(0, 1, 0), Axis = new Vec3(0, 1, 0), Degrees = 30 };
            scene.MoveTo(ceiling, low, 2);
            Play(scene, 72);
            BodyInfo info = scene.Body(ceiling);
            Expect(Near(info.Placement.Position.Y, 7) && Near(info.Velocity.Y, -2) && info.Placement.Degrees == 30);
            SceneEvent blocked = NextEvent(scene, SceneEventKind.Blocked);
            Expect(blocked.Body == player && blocked.Other == ceiling);
            scene.MoveTo(ceiling, high);
            scene.Step();
            Expect(Near(scene.Body(ceiling).Placement.Position.Y, 9));
        }

        private static void Queries()
        {
            Game scene = OnFloor(out uint player);
            var sweep = new Sweep { From = new Vec3(0, 1, 5), To = new Vec3(0, 1, -5), HalfSize = new Vec3(0, 0, 0.5f) };
            Hit hit = scene.Sweep(sweep);
            Expect(hit.Body == player && hit.Normal.Z == 1 && Near(10 * hit.Fraction, 4.5 - 16 * Unit));
            Expect(scene.Sweep(sweep, player).Fraction == 1);
            Expect(scene.Ray(new Vec3(0, 3, 0), new Vec3(0, -3, 0), player).Body == 3);
            Expect(scene.ContentsAt(new Vec3(0, 3, 0)) == Contents.Empty);
            Expect(!scene.Teleport(player, new Vec3(0, -0.9f, 0)) && scene.Teleport(player, new Vec3(0, 3, 0)));
            Expect(Near(scene.StateOf(player).Feet.Y, 3));
        }

        private static void Rewinding()
        {
            Game scene = OnFloor(out uint player), copied = OnFloor(out _), loaded = OnFloor(out _);
            Settings settings = scene.GetSettings();
            settings.Set("sv_friction", 2);
            scene.SetSettings(settings);
            scene.SetCommand(player, new Command { Side = 1 });
            Play(scene, 72);
            Game clone = scene.Clone();
            copied.CopyFrom(scene);
            loaded.Load(scene.Save());
            ulong hash = scene.Hash();
            Eye eye = scene.Look(player, 0, 0);
            scene.Step();
            Expect(scene.Hash() != hash && clone.Hash() == hash && copied.Hash() == hash && loaded.Hash() == hash);
            Expect(Near(eye.Roll, -2) && eye.Bob != 0 && copied.Look(player, 0, 0).Bob == eye.Bob);
            Expect(loaded.GetSettings().Get("sv_friction") == 2);
        }

        private static void Maps()
        {
            Game scene = Game.Open(Axes.YUpLeftHanded, GateMap, new Settings());
            Expect(Game.Open(Axes.ZUp, File.ReadAllBytes(GateMap), "gate", new Settings()).Hash() == scene.Hash());
            Expect(Near(scene.Start.Z, 32 * Unit) && scene.StartYaw == 0);
            Expect(scene.Warnings.Any(line => line.Contains("'music' names nothing")));
            uint player = scene.AddPlayer(scene.Start);
            uint door = scene.Ray(new Vec3(0, 1, 0), new Vec3(0, 1, 9), player).Body;
            uint button = scene.Ray(new Vec3(0, 1, 0), new Vec3(0, 1, -9), player).Body;
            Expect(scene.Body(door).Classname == "func_door" && scene.Body(door).Name == "gate");

            Expect(!scene.Fire("nothing") && !scene.Shoot(door) && scene.Shoot(button));
            Expect(NextEvent(scene, SceneEventKind.Fired).Text == "bell" && scene.Fire("gate", player));
            scene.SetCommand(player, new Command { Forward = 1 });
            Expect(NextEvent(scene, SceneEventKind.Message).Text == "Très bien");
            float yaw = NextEvent(scene, SceneEventKind.Teleported).Value;
            Expect(yaw == -90 && Near(scene.Look(player, 0, yaw, 0).Position.X, 2000 * Unit));
            scene.SetCommand(player, new Command { Forward = 1, Yaw = yaw });
            Expect(Near(NextEvent(scene, SceneEventKind.Finished).Value, scene.LapTime(player)));
            Expect(scene.LapTime(player) > 1 && Near(scene.Body(door).Placement.Position.Y, 120 * Unit));
        }

        private static void Mistakes()
        {
            Game scene = OnFloor(out uint player);
            ulong before = scene.Hash();
            byte[] saved = scene.Save();
            saved[20] ^= 1;
            Expect(Throws<StrafelabException>(() => scene.Load(saved), "damaged"));
            Expect(Throws<ArgumentNullException>(() => scene.Load(null), "bytes"));
            Expect(Throws<StrafelabException>(() => Game.Open(Axes.ZUp, "no.map", new Settings()), "no.map"));
            Expect(Throws<StrafelabException>(() => scene.AddCrate(Cube, friction: float.NaN), "friction"));
            Expect(Throws<StrafelabException>(() => scene.AddMover(null, new Placement()), "null"));
            Expect(Throws<StrafelabException>(() => scene.SetCommand(player, new Command { Yaw = float.NaN }), "finite"));
            Expect(Throws<StrafelabException>(() => scene.MoveTo(player, new Placement()), "mover"));
            Expect(Throws<StrafelabException>(() => scene.Occupants(player), "not a trigger"));
            Expect(Throws<StrafelabException>(() => scene.EventAt(-1), "past"));
            Expect(Throws<StrafelabException>(() => scene.Fire(null), "null"));
            Expect(scene.Hash() == before);
            scene.Dispose();
            scene.Dispose();
            Expect(Throws<StrafelabException>(scene.Step, "the scene is null"));
        }

        private static void NoGarbage()
        {
            var busy = new BusyScene();
            Game scene = busy.Game, copy = scene.Clone();
            uint player = busy.Players[0];
            long before = 0;
            int events = 0;
            for (int tick = 0; tick < 3000; tick++)
            {
                if (tick == 1000) { before = GC.GetAllocatedBytesForCurrentThread(); }
                busy.Tick(tick);
                copy.CopyFrom(scene);
                for (int i = 0; i < scene.EventCount; i++, events++) { Expect(scene.EventAt(i).Other != 0); }
                Expect(scene.Body(player).Placement.Position.Y == scene.StateOf(player).Feet.Y);
                Expect(scene.Ray(scene.Look(player, 0, 0).Position, Point(0, 0, -9), player).Fraction < 1);
            }
            Expect(GC.GetAllocatedBytesForCurrentThread() == before && events > 0);
        }
    }
}
