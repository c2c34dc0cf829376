using static Strafelab.Test.Scene;

namespace Strafelab.Test
{
    /// <summary>tests/promises/busy_scene.hpp with Unity's axes, where a unit is 1/32.</summary>
    internal sealed class BusyScene
    {
        private const int Count = 6;

        private readonly uint[] crates = new uint[Count];
        private readonly uint lift;

        public BusyScene()
        {
            lift = Game.AddMover(Lift(), LiftAt(20, 0));
            Game.AddTrigger(new Box(Point(-200, 150, -50), Point(0, 400, 90)));
            for (int i = 0; i < Count; i++)
            {
                int x = -360 + 60 * i;
                crates[i] = Game.AddCrate(new Box(Point(x - 20, 230, 100), Point(x + 20, 270, 140)));
                Players[i] = Game.AddPlayer(Point(x, 250, 180 - 24), collides: i != 5);
            }
        }

        public Strafelab.Scene Game { get; } = new Strafelab.Scene(Load(), new Settings());
        public uint[] Players { get; } = new uint[Count];

        public static ulong Hash()
        {
            var busy = new BusyScene();
            ulong hash = 0;
            for (int tick = 0; tick < 3000; tick++)
            {
                if (tick == 1500) { busy.Game.Load(busy.Game.Save()); }
                busy.Tick(tick);
                hash = unchecked((hash ^ busy.Game.Hash() ^ (uint)busy.Game.EventCount) * 0x100000001B3);
            }
            return hash;
        }

        public void Tick(int tick)
        {
            if (tick % 50 == 0)
            {
                DropOnLift(Players[tick / 50 % Count], 240 - 24);
                DropOnLift(crates[tick / 50 % Count], 160);
            }
            for (int i = 0; i < Count; i++) { Game.SetCommand(Players[i], CommandAt(tick + 700 * i)); }
            Game.MoveTo(lift, LiftAt(tick % 200 < 100 ? 80 : 20, tick), 100 / 32f);
            Game.Step();
        }

        private static Placement LiftAt(int height, int degrees) =>
            new Placement { Position = Point(-300, 250, height), Axis = new Vec3(0, 1, 0), Degrees = -degrees };

        private void DropOnLift(uint body, int height)
        {
            if (Game.Teleport(body, Point(-300, 250, height), 16 / 32f)) { Game.Launch(body, Point(100, 0, 0)); }
        }
    }
}
