// strafelab for C#: add this file to your project, and put libstrafelab.so or strafelab.dll beside
// the program. It needs C# 7 and no unsafe code. strafelab.h describes each call in full. For a
// whole game, add StrafelabScene.cs too.

using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Strafelab
{
    /// <summary>Bad input. The call has changed nothing.</summary>
    public sealed class StrafelabException : Exception
    {
        public StrafelabException(string message) : base(message) { }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    /// <summary>With y up, lengths are metres and angles are your camera's, in degrees.</summary>
    public enum Axes
    {
        /// <summary>The library's own, in its units. Yaw 0 faces +x and 90 +y. Pitch looks down.</summary>
        ZUp,
        /// <summary>Godot's. Yaw 0 faces -z and 90 -x. Pitch looks up.</summary>
        YUpRightHanded,
        /// <summary>Unity's. Yaw 0 faces +z and 90 +x. Pitch looks down.</summary>
        YUpLeftHanded,
    }

    /// <summary>What fills a piece of space.</summary>
    public enum Contents { Solid, Empty, Water, Slime, Lava }

    /// <summary>
    /// A Slick floor has no friction, weak keys and slopes that pull. A Ladder is a wall that can be
    /// climbed. Frictionless is a friction of 0.
    /// </summary>
    [Flags]
    public enum Surface { Plain = 0, Slick = 1, Ladder = 2, Frictionless = 4 }

    /// <summary>The keys that are down. Hold a tapped one until a tick has taken it.</summary>
    [Flags]
    public enum Held { None = 0, Jump = 1, Crouch = 2, Sprint = 4 }

    /// <summary>What happened during one tick.</summary>
    [Flags]
    public enum Events
    {
        None = 0, Jumped = 1, Landed = 2, HitWall = 4, Bounced = 8, EnteredWater = 16, LeftWater = 32,
        Squeezed = 64,
    }

    // These structs are the header's, field for field, so that a call copies nothing.

    /// <summary>What the player asks for during one tick.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Command
    {
        internal int Size;
        public Held Held;
        /// <summary>From -1 to 1. A side of 1 is right.</summary>
        public float Forward, Side;
        public float Pitch, Yaw;
    }

    /// <summary>A player, and what happened in their last tick.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct State
    {
        internal int Size;
        public Vec3 Feet;
        /// <summary>Per second. On a mover, it is relative to that.</summary>
        public Vec3 Velocity;
        internal int IsOnGround, IsCrouched;
        /// <summary>0 dry, 1 feet wet, 2 swimming, 3 eyes under.</summary>
        public int WaterLevel;
        public Events Events;
        public float LandingSpeed, ImpactSpeed, StepHeight;
        /// <summary>How far a mover has turned underfoot. Add it to the yaw.</summary>
        public float Turned;
        /// <summary>The body of a mover that was held back, or 0.</summary>
        public uint SqueezedBy;
        public int ContactCount;

        public bool OnGround => IsOnGround != 0;
        public bool Crouched => IsCrouched != 0;
    }

    /// <summary>A surface that the player has met. Its normal points toward them.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Contact
    {
        internal int Size;
        public Vec3 Normal;
        public uint Body;
        public Surface Surface;
        public float Friction;
    }

    /// <summary>Where to draw from, with lean, bob and step smoothing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Eye
    {
        internal int Size;
        public Vec3 Position, Forward, Up;
        public float Roll, Bob;
        public Vec3 GunShift;
    }

    /// <summary>A shape is turned about its own origin, and then moved. With no Axis it is not turned.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Placement
    {
        public Vec3 Position, Axis;
        public float Degrees;
    }

    /// <summary>How far can this box, which lies along the axes, move in a straight line?</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Sweep
    {
        internal int Size;
        /// <summary>Of its middle. They are equal if only an overlap is asked about.</summary>
        public Vec3 From, To;
        public Vec3 HalfSize;
    }

    /// <summary>The answer. An ICollider gets it filled in as "all the way".</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Hit
    {
        internal int Size;
        /// <summary>Of the way, when the box first touches a surface that it moves into.</summary>
        public float Fraction;
        public Vec3 Normal;
        private int startsSolid, allSolid;
        public uint Body;
        public Surface Surface;
        /// <summary>A factor on the player's. 0 stands for 1, unless the surface is Frictionless.</summary>
        public float Friction;

        /// <summary>The box overlaps an obstacle at the start.</summary>
        public bool StartsSolid { get => startsSolid != 0; set => startsSolid = value ? 1 : 0; }
        /// <summary>It overlaps the same one at the end.</summary>
        public bool AllSolid { get => allSolid != 0; set => allSolid = value ? 1 : 0; }
    }

    /// <summary>Your engine's collision. What it throws comes out of the call that it serves.</summary>
    public interface ICollider
    {
        void Sweep(Sweep sweep, ref Hit hit);
        Contents ContentsAt(Vec3 point);
    }

    /// <summary>A box, a convex hull or a triangle mesh, to make a World from.</summary>
    public sealed class Shape
    {
        internal readonly int Kind;
        internal readonly Vec3[] Points;
        internal readonly int[] Indices;

        private Shape(int kind, Vec3[] points, int[] indices)
        {
            Kind = kind;
            Points = points ?? throw new ArgumentNullException(nameof(points));
            Indices = indices ?? throw new ArgumentNullException(nameof(indices));
        }

        /// <summary>Solid, or for a box or a hull a liquid.</summary>
        public Contents Contents { get; set; }
        /// <summary>A number of your choosing, which comes back in contacts.</summary>
        public uint Body { get; set; }
        public Surface Surface { get; set; }
        /// <summary>As a floor, a factor on the player's friction, from 0 to 100.</summary>
        public float Friction { get; set; } = 1;

        public static Shape Box(Vec3 corner, Vec3 opposite) =>
            new Shape(0, new[] { corner, opposite }, Array.Empty<int>());
        public static Shape Hull(Vec3[] points) => new Shape(1, points, Array.Empty<int>());
        /// <summary>Three indices to a triangle, which is solid from both sides.</summary>
        public static Shape Mesh(Vec3[] points, int[] indices) => new Shape(2, points, indices);
    }

    public sealed class Preset
    {
        public string Name { get; internal set; }
        public string Feel { get; internal set; }
        public string Group { get; internal set; }
    }

    public sealed class Cvar
    {
        public string Name { get; internal set; }
        public string Group { get; internal set; }
        public string Unit { get; internal set; }
        public string Help { get; internal set; }
        /// <summary>Names for the values 0, 1, 2 and so on, if they have any.</summary>
        public IReadOnlyList<string> Choices { get; internal set; }
        public float Value { get; internal set; }
        public float Min { get; internal set; }
        public float Max { get; internal set; }
        public bool IsWhole { get; internal set; }
        /// <summary>False if the model of these settings ignores it.</summary>
        public bool IsRead { get; internal set; }
    }

    /// <summary>Something of the library's. Once it is disposed of, calls with it throw.</summary>
    public abstract class Handle : IDisposable
    {
        // Not a SafeHandle, whose counting would slow every tick. So each call that takes the
        // address ends with Check, which keeps this alive until then.
        internal IntPtr Address;

        internal Handle() { }

        ~Handle() { Destroy(); }

        public void Dispose()
        {
            Destroy();
            Address = IntPtr.Zero;
            GC.SuppressFinalize(this);
        }

        internal abstract void Destroy();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Check(int status, Handle second = null, Handle third = null)
        {
            if (status != 0) { Native.Fail(); }
            GC.KeepAlive(this);
            GC.KeepAlive(second);
            GC.KeepAlive(third);
        }

        internal static IntPtr Of(Handle handle) => handle?.Address ?? IntPtr.Zero;
    }

    /// <summary>A preset and its cvars. They may change between any two ticks.</summary>
    public sealed class Settings : Handle
    {
        public Settings(string preset = "default") =>
            Check(Native.strafelab_settings_create(Native.Utf8(preset), out Address));

        /// <summary>The seconds that one step covers.</summary>
        public float TickLength
        {
            get
            {
                Check(Native.strafelab_settings_tick_length(Address, out float seconds));
                return seconds;
            }
        }

        /// <summary>One cvar. Its lengths are always in units.</summary>
        public void Set(string name, string value) =>
            Check(Native.strafelab_settings_set(Address, Native.Utf8(name), Native.Utf8(value)));

        public void Set(string name, float value) =>
            Set(name, value.ToString("G9", System.Globalization.CultureInfo.InvariantCulture));

        public float Get(string name)
        {
            Check(Native.strafelab_settings_get(Address, Native.Utf8(name), out float value));
            return value;
        }

        /// <summary>Applies .cfg or JSON text, such as the lab exports. Returns warnings.</summary>
        public string[] Load(string text, string name = "tuning")
        {
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            Check(Native.strafelab_settings_load(
                Address, bytes, (IntPtr)bytes.Length, Native.Utf8(name), out IntPtr warnings));
            string[] lines = Native.Split(warnings, '\n');
            GC.KeepAlive(this);
            return lines;
        }

        public Cvar[] Cvars()
        {
            var all = new Cvar[Native.strafelab_cvar_count()];
            for (int i = 0; i < all.Length; i++)
            {
                var row = new Native.Cvar { Size = Marshal.SizeOf<Native.Cvar>() };
                Check(Native.strafelab_cvar_at(Address, i, ref row));
                all[i] = new Cvar
                {
                    Name = Native.Text(row.Name),
                    Group = Native.Text(row.Group),
                    Unit = Native.Text(row.Unit),
                    Help = Native.Text(row.Help),
                    Choices = Native.Split(row.Choices, ' '),
                    Value = row.Value,
                    Min = row.Min,
                    Max = row.Max,
                    IsWhole = row.IsWhole != 0,
                    IsRead = row.IsRead != 0,
                };
            }
            return all;
        }

        public static Preset[] Presets()
        {
            var all = new Preset[Native.strafelab_preset_count()];
            for (int i = 0; i < all.Length; i++)
            {
                var row = new Native.Preset { Size = Marshal.SizeOf<Native.Preset>() };
                if (Native.strafelab_preset_at(i, ref row) != 0) { Native.Fail(); }
                all[i] = new Preset
                {
                    Name = Native.Text(row.Name),
                    Feel = Native.Text(row.Feel),
                    Group = Native.Text(row.Group),
                };
            }
            return all;
        }

        internal override void Destroy() => Native.strafelab_settings_destroy(Address);
    }

    /// <summary>
    /// What stands still, and movers. A scale is your length of one unit; 0 stands for 0.0254 with
    /// y up, and for 1 with z up.
    /// </summary>
    public sealed class World : Handle
    {
        private readonly Callbacks callbacks;
        private readonly Dictionary<uint, Callbacks> moversCallbacks = new Dictionary<uint, Callbacks>();

        /// <summary>The shapes are copied.</summary>
        public World(Axes axes, IEnumerable<Shape> shapes, float scale = 0)
        {
            var pins = new List<GCHandle>();
            try
            {
                var rows = new List<Native.Shape>();
                foreach (Shape shape in shapes)
                {
                    rows.Add(new Native.Shape
                    {
                        Size = Marshal.SizeOf<Native.Shape>(),
                        Kind = shape.Kind,
                        Points = Pin(shape.Points, pins),
                        Indices = Pin(shape.Indices, pins),
                        PointCount = shape.Points.Length,
                        IndexCount = shape.Indices.Length,
                        Contents = shape.Contents,
                        Body = shape.Body,
                        Surface = shape.Surface | (shape.Friction == 0 ? Surface.Frictionless : 0),
                        Friction = shape.Friction,
                    });
                }
                var space = new Native.Space(axes, scale);
                Check(Native.strafelab_world_create(ref space, rows.ToArray(), rows.Count, out Address));
            }
            finally
            {
                pins.ForEach(pin => pin.Free());
            }
        }

        /// <summary>A world that asks your own collision.</summary>
        public World(Axes axes, ICollider collider, float scale = 0)
        {
            callbacks = new Callbacks(collider ?? throw new ArgumentNullException(nameof(collider)));
            var space = new Native.Space(axes, scale);
            Native.Collider table = callbacks.Table;
            Check(Native.strafelab_world_wrap(ref space, ref table, out Address));
        }

        /// <summary>The still part of a map, from a .map or .bsp file's bytes. The name is for messages.</summary>
        public World(Axes axes, byte[] map, string name, float scale = 0)
        {
            var space = new Native.Space(axes, scale);
            var found = new Native.Map { Size = Marshal.SizeOf<Native.Map>() };
            Check(Native.strafelab_world_load(
                ref space, map, (IntPtr)map.Length, Native.Utf8(name), ref found, out Address));
            Start = found.Start;
            StartYaw = found.StartYaw;
            Warnings = Native.Split(found.Warnings, '\n');
        }

        /// <summary>A map's start, for a player's feet.</summary>
        public Vec3 Start { get; }
        public float StartYaw { get; }
        public IReadOnlyList<string> Warnings { get; } = Array.Empty<string>();

        /// <summary>Adds a lift or a door that has another world's shape. Its body is not 0.</summary>
        public void AddMover(uint body, World shape, Placement placement)
        {
            Check(Native.strafelab_world_add_mover(Address, body, Of(shape), ref placement), shape);
            moversCallbacks[body] = shape.callbacks;
        }

        public void RemoveMover(uint body)
        {
            Check(Native.strafelab_world_remove_mover(Address, body));
            moversCallbacks.Remove(body);
        }

        /// <summary>Where a mover goes next. Call it before every tick, also when it is still.</summary>
        public void Move(uint body, Placement to) =>
            Check(Native.strafelab_world_move(Address, body, IntPtr.Zero, ref to));

        /// <summary>The same, to rewind, or to jump there without pushing anybody.</summary>
        public void Move(uint body, Placement from, Placement to) =>
            Check(Native.strafelab_world_move(Address, body, ref from, ref to));

        internal override void Destroy() => Native.strafelab_world_destroy(Address);

        private static IntPtr Pin(Array array, List<GCHandle> pins)
        {
            GCHandle pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            pins.Add(pin);
            return pin.AddrOfPinnedObject();
        }
    }

    /// <summary>A player and their camera. They keep the axes of their first world.</summary>
    public sealed class Player : Handle
    {
        private const int NoRoom = 2;
        private const int SaveLimit = 256;

        private State state = new State { Size = 68 };

        /// <summary>At rest at this place, or at the nearest free one.</summary>
        public Player(Vec3 feet, Settings settings, World world)
        {
            Settings = settings;
            World = world;
            Refresh(Native.strafelab_player_create(ref feet, Of(settings), Of(world), out Address));
        }

        public Settings Settings { get; set; }
        public World World { get; set; }
        public State State => state;

        /// <summary>What the last tick ended on. In the air its normal is zero.</summary>
        public Contact Ground
        {
            get
            {
                var contact = new Contact { Size = 28 };
                Check(Native.strafelab_player_ground(Address, ref contact));
                return contact;
            }
        }

        /// <summary>Plays one tick, and makes no garbage.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Events Step(Command command)
        {
            command.Size = 24;
            Settings settings = Settings;
            World world = World;
            Check(Native.strafelab_player_step(Address, ref command, Of(settings), Of(world), ref state),
                settings, world);
            return state.Events;
        }

        /// <summary>One of the State.ContactCount things that the last tick met.</summary>
        public Contact ContactAt(int index)
        {
            var contact = new Contact { Size = 28 };
            Check(Native.strafelab_player_contact(Address, index, ref contact));
            return contact;
        }

        /// <summary>For every frame, with the newest angles. Blend from 0 to 1 through the tick.</summary>
        public Eye Look(float pitch, float yaw, float blend = 1)
        {
            var eye = new Eye { Size = 60 };
            Check(Native.strafelab_player_camera(Address, Of(Settings), pitch, yaw, blend, ref eye));
            return eye;
        }

        /// <summary>Sets a velocity that neither the ground nor a ladder takes away.</summary>
        public void Launch(Vec3 velocity) => Refresh(Native.strafelab_player_launch(Address, ref velocity));

        /// <summary>
        /// False if there is no free spot within reach, whose default suits metres. Velocity, crouch
        /// and held keys stay.
        /// </summary>
        public bool Teleport(Vec3 feet, float reach = 0.4f)
        {
            int status = Native.strafelab_player_teleport(Address, ref feet, reach, Of(Settings), Of(World));
            Refresh(status == NoRoom ? 0 : status);
            return status != NoRoom;
        }

        /// <summary>Becomes the same as another player, camera and all, with no garbage.</summary>
        public void CopyFrom(Player other) => Refresh(Native.strafelab_player_copy(Address, Of(other)), other);

        /// <summary>All but the camera, as checked bytes that any platform and language loads.</summary>
        public byte[] Save()
        {
            var bytes = new byte[SaveLimit];
            Check(Native.strafelab_player_save(Address, bytes, (IntPtr)SaveLimit, out IntPtr length));
            Array.Resize(ref bytes, (int)length);
            return bytes;
        }

        /// <summary>Takes what Save gave. Damaged bytes throw, and change nothing.</summary>
        public void Load(byte[] bytes) =>
            Refresh(Native.strafelab_player_load(Address, bytes, (IntPtr)bytes.Length));

        /// <summary>Of what is saved, to compare players. Compare it only within one release.</summary>
        public ulong Hash()
        {
            Check(Native.strafelab_player_hash(Address, out ulong hash));
            return hash;
        }

        internal override void Destroy() => Native.strafelab_player_destroy(Address);

        private void Refresh(int status, Handle other = null)
        {
            Check(status, other);
            Check(Native.strafelab_player_state(Address, ref state));
        }
    }

    // Static methods with this attribute are the callbacks that Unity's IL2CPP can compile.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { Type = type; }

        public Type Type { get; }
    }

    internal sealed class Callbacks
    {
        /// <summary>It must not pass through the library, so it waits here.</summary>
        [ThreadStatic]
        internal static ExceptionDispatchInfo Thrown;

        private static readonly SweepCall OnSweep = AnswerSweep;
        private static readonly ContentsCall OnContents = AnswerContents;

        private readonly ICollider collider;
        private GCHandle self;

        internal Callbacks(ICollider collider)
        {
            this.collider = collider;
            self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        ~Callbacks() { self.Free(); }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int SweepCall(IntPtr user, ref Sweep sweep, ref Hit hit);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int ContentsCall(IntPtr user, ref Vec3 point, ref Contents contents);

        internal Native.Collider Table => new Native.Collider
        {
            Size = Marshal.SizeOf<Native.Collider>(),
            User = GCHandle.ToIntPtr(self),
            Sweep = Marshal.GetFunctionPointerForDelegate(OnSweep),
            Contents = Marshal.GetFunctionPointerForDelegate(OnContents),
        };

        private static ICollider At(IntPtr user) => ((Callbacks)GCHandle.FromIntPtr(user).Target).collider;

        [MonoPInvokeCallback(typeof(SweepCall))]
        private static int AnswerSweep(IntPtr user, ref Sweep sweep, ref Hit hit)
        {
            try { At(user).Sweep(sweep, ref hit); return 0; }
            catch (Exception error) { Thrown = ExceptionDispatchInfo.Capture(error); return 1; }
        }

        [MonoPInvokeCallback(typeof(ContentsCall))]
        private static int AnswerContents(IntPtr user, ref Vec3 point, ref Contents contents)
        {
            try { contents = At(user).ContentsAt(point); return 0; }
            catch (Exception error) { Thrown = ExceptionDispatchInfo.Capture(error); return 1; }
        }
    }

    internal static partial class Native
    {
        private const string Library = "strafelab";
        private const CallingConvention C = CallingConvention.Cdecl;

        internal static void Fail()
        {
            ExceptionDispatchInfo thrown = Callbacks.Thrown;
            Callbacks.Thrown = null;
            thrown?.Throw();
            throw new StrafelabException(Text(strafelab_error()));
        }

        internal static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        internal static string Text(IntPtr text)
        {
            var bytes = new List<byte>();
            for (byte next; (next = Marshal.ReadByte(text, bytes.Count)) != 0;) { bytes.Add(next); }
            return Encoding.UTF8.GetString(bytes.ToArray());
        }

        internal static string[] Split(IntPtr text, params char[] marks) =>
            Text(text).Split(marks, StringSplitOptions.RemoveEmptyEntries);

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr strafelab_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_preset_count();
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_preset_at(int index, ref Preset preset);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_cvar_count();
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_cvar_at(IntPtr settings, int index, ref Cvar cvar);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_settings_create(byte[] preset, out IntPtr settings);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void strafelab_settings_destroy(IntPtr settings);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_settings_set(IntPtr settings, byte[] name, byte[] value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_settings_get(IntPtr settings, byte[] name, out float value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_settings_load(
            IntPtr settings, byte[] text, IntPtr length, byte[] name, out IntPtr warnings);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_settings_tick_length(IntPtr settings, out float seconds);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_world_create(
            ref Space space, Shape[] shapes, int count, out IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void strafelab_world_destroy(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_world_load(
            ref Space space, byte[] bytes, IntPtr length, byte[] name, ref Map map, out IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_world_wrap(
            ref Space space, ref Collider collider, out IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_world_add_mover(
            IntPtr world, uint body, IntPtr shape, ref Placement placement);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_world_remove_mover(IntPtr world, uint body);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_world_move(
            IntPtr world, uint body, IntPtr from, ref Placement to);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_world_move(
            IntPtr world, uint body, ref Placement from, ref Placement to);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_create(
            ref Vec3 feet, IntPtr settings, IntPtr world, out IntPtr player);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void strafelab_player_destroy(IntPtr player);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_step(
            IntPtr player, ref Command command, IntPtr settings, IntPtr world, ref State state);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_state(IntPtr player, ref State state);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_ground(IntPtr player, ref Contact contact);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_contact(IntPtr player, int index, ref Contact contact);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_camera(
            IntPtr player, IntPtr settings, float pitch, float yaw, float blend, ref Eye eye);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_launch(IntPtr player, ref Vec3 velocity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_teleport(
            IntPtr player, ref Vec3 feet, float reach, IntPtr settings, IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_copy(IntPtr player, IntPtr from);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_save(
            IntPtr player, [Out] byte[] bytes, IntPtr capacity, out IntPtr length);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_load(IntPtr player, byte[] bytes, IntPtr length);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_player_hash(IntPtr player, out ulong hash);

        [StructLayout(LayoutKind.Sequential)]
        internal struct Space
        {
            public int Size;
            public Axes Axes;
            public float Scale;

            public Space(Axes axes, float scale) { Size = 12; Axes = axes; Scale = scale; }
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Preset
        {
            public int Size;
            public IntPtr Name, Feel, Group;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Cvar
        {
            public int Size;
            public IntPtr Name, Group, Unit, Help, Choices;
            public float Value, Min, Max;
            public int IsWhole, IsRead;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Shape
        {
            public int Size, Kind;
            public IntPtr Points, Indices;
            public int PointCount, IndexCount;
            public Contents Contents;
            public uint Body;
            public Surface Surface;
            public float Friction;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Map
        {
            public int Size;
            public Vec3 Start;
            public float StartYaw;
            public IntPtr Warnings;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Collider
        {
            public int Size;
            public IntPtr User, Sweep, Contents;
        }
    }
}
