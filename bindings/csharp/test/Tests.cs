using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;

namespace Strafelab.Test
{
    /// <summary>A plain program, so that Mono runs it too. Start it in the checkout's root.</summary>
    internal static class Tests
    {
        private static readonly Command Ahead = new Command { Forward = 1 };
        private static int failures;

        private static int Main()
        {
            Expect(Scene.Hash() == Convert.ToUInt64(File.ReadAllText("tests/capi/scene_hash.inc").Trim(), 16));
            StateContactsAndCamera();
            Rewinding();
            CvarsAndPresets();
            Maps();
            OwnCollision();
            Mistakes();
            NoGarbage(Scene.Load());
            NoGarbage(new World(Axes.YUpLeftHanded, new Floor()));
            SceneTests.Run();
            Console.WriteLine(failures == 0 ? "All checks hold." : "Some checks failed.");
            return failures == 0 ? 0 : 1;
        }

        internal static void Expect(bool holds, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                Console.WriteLine($"{Path.GetFileName(file)}:{line}: failed");
                failures++;
            }
        }

        internal static bool Near(float found, double wanted) => Math.Abs(found - wanted) < 0.005;

        internal static bool Throws<T>(Action action, string words) where T : Exception
        {
            try { action(); }
            catch (T error) { return Regex.IsMatch(error.Message, words); }
            return false;
        }

        private static Events Play(Player player, int ticks, Command command) =>
            Enumerable.Range(0, ticks).Aggregate(Events.None, (all, _) => all | player.Step(command));

        private static Player AtTheWall()
        {
            Shape floor = Shape.Box(new Vec3(-99, -1, -99), new Vec3(99, 0, 99));
            floor.Body = 3;
            floor.Friction = 0.5f;
            Shape wall = Shape.Mesh(new[] { new Vec3(-9, 0, 4), new Vec3(9, 0, 4), new Vec3(0, 9, 4) },
                Enumerable.Range(0, 3).ToArray());
            wall.Body = 4;
            wall.Friction = 0;
            return new Player(new Vec3(), new Settings(), new World(Axes.YUpLeftHanded, new[] { floor, wall }));
        }

        private static void StateContactsAndCamera()
        {
            Player player = AtTheWall();
            Expect((Play(player, 72, Ahead) & Events.HitWall) != 0);
            Expect(player.State.OnGround && !player.State.Crouched && Near(player.State.Feet.Z, 4 - 16 * 0.0254));
            Expect(player.Ground.Body == 3 && player.Ground.Friction == 0.5f && player.Ground.Normal.Y == 1);
            Expect(Enumerable.Range(0, player.State.ContactCount).Select(player.ContactAt)
                .Any(met => met.Body == 4 && met.Surface == Surface.Frictionless && met.Normal.Z == -1));

            Play(player, 72, new Command { Side = 1 });
            Eye eye = player.Look(0, 0);
            Expect(Near(player.State.Velocity.X, 320 * 0.0254) && Near(eye.Roll, -2) && eye.Forward.Z == 1);
            Expect(Near(eye.Position.Y - eye.Bob, 46 * 0.0254) && Near(eye.GunShift.Z, 0.4 * eye.Bob));
            Expect(!player.Teleport(new Vec3(0, -0.9f, 0)));
            player.Launch(new Vec3(0, 3, 0));
            Expect(Near(player.State.Velocity.Y, 3));

            player.World.AddMover(9, Scene.Lift(), new Placement { Position = new Vec3(20, 1, 0) });
            Expect(player.Teleport(new Vec3(20, 1, 0)));
            Play(player, 72, new Command());
            Expect(player.Ground.Body == 9);
            var turned = new Placement { Position = new Vec3(20, 1, 0), Axis = new Vec3(0, 1, 0), Degrees = 2 };
            player.World.Move(9, new Placement { Position = turned.Position }, turned);
            player.Step(new Command());
            Expect(Near(player.State.Turned, 2));
            player.World.RemoveMover(9);
            Expect((Play(player, 72, new Command()) & Events.Landed) != 0);
        }

        private static void Rewinding()
        {
            Player player = AtTheWall(), loaded = AtTheWall(), copied = AtTheWall();
            Play(player, 9, Ahead);
            Expect(loaded.Hash() != player.Hash());
            loaded.Load(player.Save());
            copied.CopyFrom(player);
            Expect(loaded.Hash() == player.Hash() && copied.Hash() == player.Hash());
            Expect(loaded.State.Feet.Z == player.State.Feet.Z && copied.Look(0, 0).Bob == player.Look(0, 0).Bob);
        }

        private static void CvarsAndPresets()
        {
            Expect(Settings.Presets()[0].Name == "default" && Settings.Presets().All(p => p.Feel.Length > 9));
            var settings = new Settings("quake3");
            Expect(settings.TickLength == 0.008f);
            Expect(settings.Load("sv_friction 7\nnothing 1", "трение.cfg").Single()
                .StartsWith("трение.cfg:2", StringComparison.Ordinal));
            Cvar model = settings.Cvars().Single(cvar => cvar.Name == "sv_model");
            Expect(model.IsWhole && model.IsRead && model.Choices[(int)model.Value] == "quake3");
            Expect(settings.Get("sv_friction") == 7 && settings.Cvars().Any(cvar => cvar.Unit == "units/s"));
            Expect(settings.Load(File.ReadAllText("bindings/js/example/tuning.json")).Length == 0);
        }

        private static void Maps()
        {
            var world = new World(Axes.YUpRightHanded, File.ReadAllBytes("assets/maps/demo.map"), "demo.map");
            var player = new Player(world.Start, new Settings(), world);
            Play(player, 72, new Command());
            Expect(player.State.OnGround && Near(player.State.Feet.Z, world.Start.Z));
        }

        private static void OwnCollision()
        {
            var floor = new Floor();
            var player = new Player(new Vec3(0, 1, 0), new Settings(), Scene.WorldOf());
            using (var shape = new World(Axes.YUpLeftHanded, floor))
            {
                player.World.AddMover(9, shape, new Placement());
            }
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Expect((Play(player, 72, Ahead) & Events.Landed) != 0);
            Expect(Near(player.State.Feet.Y, 0) && player.Ground.Body == 9 && player.Ground.Friction == 2);

            ulong before = player.Hash();
            floor.Fails = true;
            Expect(Throws<IOException>(() => player.Step(Ahead), "mine") && player.Hash() == before);
        }

        private static void Mistakes()
        {
            Player player = AtTheWall();
            byte[] saved = player.Save();
            saved[20] ^= 1;
            Expect(Throws<StrafelabException>(() => player.Load(saved), "damaged"));
            Expect(Throws<StrafelabException>(() => player.Step(new Command { Yaw = float.NaN }), "finite"));
            Expect(Throws<StrafelabException>(() => player.Settings.Set("sv_fiction", 1), "sv_friction"));
            Expect(Throws<StrafelabException>(() => player.ContactAt(-1), "past"));
            Expect(Throws<StrafelabException>(() => player.CopyFrom(null), "null"));
            Expect(Throws<StrafelabException>(() => Scene.WorldOf(Shape.Hull(new Vec3[1])), "shape 0"));
            player.World.Dispose();
            player.World.Dispose();
            Expect(Throws<StrafelabException>(() => player.Step(Ahead), "the world is null"));
        }

        private static void NoGarbage(World world)
        {
            Player player = new Player(Scene.Point(0, 300, 40), new Settings(), world), copy = AtTheWall();
            world.AddMover(9, Scene.Lift(), Scene.LiftAt(0));
            long before = 0;
            for (int tick = 0; tick < 6000; tick++)
            {
                if (tick == 1000) { before = GC.GetAllocatedBytesForCurrentThread(); }
                if (tick < 3000) { world.Move(9, Scene.LiftAt(tick)); }
                if (tick == 3000) { world.RemoveMover(9); }
                player.Step(Scene.CommandAt(tick));
                copy.CopyFrom(player);
                Expect(player.Look(0, 0, player.Settings.TickLength).Up.Y > 0.9f && copy.Hash() == player.Hash());
                Expect(player.State.OnGround == (player.Ground.Normal.Y > 0));
            }
            Expect(GC.GetAllocatedBytesForCurrentThread() == before);
            Expect(player.Save().Length > 0 && GC.GetAllocatedBytesForCurrentThread() > before);
        }

        private sealed class Floor : ICollider
        {
            public bool Fails { get; set; }

            public void Sweep(Sweep sweep, ref Hit hit)
            {
                if (Fails) { throw new IOException("mine"); }
                float from = sweep.From.Y - sweep.HalfSize.Y, to = sweep.To.Y - sweep.HalfSize.Y;
                hit.StartsSolid = from < 0;
                hit.AllSolid = from < 0 && to < 0;
                if (from >= 0 && to < 0)
                {
                    hit.Fraction = from / (from - to);
                    hit.Normal = new Vec3(0, 1, 0);
                    hit.Friction = 2;
                }
            }

            public Contents ContentsAt(Vec3 point) => point.Y < 0 ? Contents.Solid : Contents.Empty;
        }
    }
}
