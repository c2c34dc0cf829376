// Not tried in Godot. Put this on a Camera3D in Godot 4 with .NET, Strafelab.cs in the project, and
// the library beside the program. The level is every mesh under the node `Level`.

using System.Linq;
using Godot;
using Strafelab;

public partial class StrafelabPlayer : Camera3D
{
    [Export] public Node3D Level { get; set; }
    [Export(PropertyHint.File, "*.json,*.cfg")] public string Tuning { get; set; } = "";

    private Player player;
    private Command command;
    private float spare;  // Seconds that no tick has covered yet.

    public override void _Ready()
    {
        var settings = new Settings("modern");
        if (Tuning != "")
        {
            string text = Godot.FileAccess.GetFileAsString(Tuning);
            foreach (string warning in settings.Load(text, Tuning)) { GD.PushWarning(warning); }
        }
        var shapes = Level.FindChildren("*", nameof(MeshInstance3D), owned: false).Cast<MeshInstance3D>()
            .Select(solid => solid.Mesh.GetFaces().Select(point => Ours(solid.ToGlobal(point))).ToArray())
            .Select(points => Shape.Mesh(points, Enumerable.Range(0, points.Length).ToArray()));
        player = new Player(Ours(GlobalPosition), settings, new World(Axes.YUpRightHanded, shapes));
        command.Yaw = GlobalRotationDegrees.Y;
        Input.MouseMode = Input.MouseModeEnum.Captured;
    }

    public override void _UnhandledInput(InputEvent @event)
    {
        if (@event is InputEventMouseMotion motion)
        {
            command.Yaw -= 0.1f * motion.Relative.X;
            command.Pitch = Mathf.Clamp(command.Pitch - 0.1f * motion.Relative.Y, -89, 89);
        }
    }

    public override void _Process(double delta)
    {
        command.Forward = (Down(Key.W) ? 1 : 0) - (Down(Key.S) ? 1 : 0);
        command.Side = (Down(Key.D) ? 1 : 0) - (Down(Key.A) ? 1 : 0);
        Held held = (Down(Key.Space) ? Held.Jump : 0) | (Down(Key.C) ? Held.Crouch : 0) |
            (Down(Key.Shift) ? Held.Sprint : 0);
        command.Held |= held;  // A tap counts until a tick has taken it.

        float tick = player.Settings.TickLength;
        bool ticks = (spare += (float)delta) >= tick;
        for (; spare >= tick; spare -= tick) { player.Step(command); }
        if (ticks) { command.Held = Held.None; }

        Eye eye = player.Look(command.Pitch, command.Yaw, spare / tick);
        GlobalPosition = new Vector3(eye.Position.X, eye.Position.Y, eye.Position.Z);
        GlobalRotationDegrees = new Vector3(command.Pitch, command.Yaw, eye.Roll);
    }

    private static bool Down(Key key) => Input.IsPhysicalKeyPressed(key);

    private static Vec3 Ours(Vector3 v) => new Vec3(v.X, v.Y, v.Z);
}
