// strafelab's scene for C#: a whole game of players, crates, movers and triggers. Add this file to
// your project beside Strafelab.cs. strafelab.h describes each call in full.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Strafelab
{
    /// <summary>Along the axes. The library gives the least corner as Min, and takes any two opposite ones.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Box
    {
        public Vec3 Min, Max;

        public Box(Vec3 min, Vec3 max) { Min = min; Max = max; }
    }

    public enum BodyKind { Player, Crate, Mover, Trigger }

    /// <summary>A body as it is now.</summary>
    public struct BodyInfo
    {
        public BodyKind Kind;
        /// <summary>
        /// A player's feet; the middle of a crate, or of a trigger that you added; a mover's placement.
        /// For a map's other bodies, how they have moved from where the map draws them.
        /// </summary>
        public Placement Placement;
        public Box Bounds;
        /// <summary>For a player or a crate, relative to what they stand on.</summary>
        public Vec3 Velocity;
        /// <summary>A map's wall may vanish, and its trigger or key be used up.</summary>
        public bool IsPresent;
        /// <summary>A map body's classname and targetname, or "".</summary>
        public string Classname, Name;
    }

    public enum SceneEventKind
    {
        /// <summary>Body has entered the trigger Other.</summary>
        Entered,
        /// <summary>Body has left it, or one of the two has been removed.</summary>
        Left,
        /// <summary>Body has kept the mover Other from moving.</summary>
        Blocked,
        /// <summary>The map's body Other, or 0, has triggered the entities named Text.</summary>
        Fired,
        /// <summary>The map shows Text to the player.</summary>
        Message,
        /// <summary>The map has moved the player, to face the yaw Value.</summary>
        Teleported,
        /// <summary>The player's lap has begun.</summary>
        ClockStarted,
        /// <summary>The player has passed a checkpoint, after Value seconds.</summary>
        Checkpoint,
        /// <summary>The player has reached a finish or an exit, after Value seconds.</summary>
        Finished,
    }

    /// <summary>Something that happened during a tick.</summary>
    public struct SceneEvent
    {
        public SceneEventKind Kind;
        /// <summary>The player or crate that it happened to, or that caused it; else 0.</summary>
        public uint Body;
        public uint Other;
        public float Value;
        public string Text;
    }

    /// <summary>
    /// A whole game, for one thread at a time. A number names each body, and 0 is none. Only the
    /// calls that take a string, or give an array or a handle, allocate. So does the first
    /// read of each name or message.
    /// </summary>
    public sealed class Scene : Handle
    {
        private const int NoRoom = 2, NoTarget = 5;
        private const int Unpushable = 1, Frictionless = 2;

        // The library's texts last as long as the scene, so their addresses name them.
        private readonly Dictionary<long, string> texts = new Dictionary<long, string>();

        /// <summary>In the world's axes, with its shapes and a copy of the settings. It has no movers or ICollider.</summary>
        public Scene(World world, Settings settings) =>
            Check(Native.strafelab_scene_create(Of(world), Of(settings), out Address), world, settings);

        private Scene() { }

        private delegate int ListCall(uint[] bodies, int capacity, out int count);

        /// <summary>Of the map that was opened: its start, for a player's feet.</summary>
        public Vec3 Start { get; private set; }
        public float StartYaw { get; private set; }
        public IReadOnlyList<string> Warnings { get; private set; } = Array.Empty<string>();

        /// <summary>How many things happened in the last tick.</summary>
        public int EventCount
        {
            get
            {
                Check(Native.strafelab_scene_event_count(Address, out int count));
                return count;
            }
        }

        /// <summary>A map with its doors, lifts, triggers, crates and clock running. It has no player yet.</summary>
        public static Scene Open(Axes axes, string file, Settings settings, float scale = 0)
        {
            var scene = new Scene();
            var space = new Native.Space(axes, scale);
            var map = new Native.Map { Size = Marshal.SizeOf<Native.Map>() };
            scene.Check(Native.strafelab_scene_open(
                ref space, Native.Utf8(file), Of(settings), ref map, out scene.Address), settings);
            return scene.With(map);
        }

        /// <summary>The same from a .map or .bsp file's bytes. The name is for messages.</summary>
        public static Scene Open(Axes axes, byte[] bytes, string name, Settings settings, float scale = 0)
        {
            var scene = new Scene();
            var space = new Native.Space(axes, scale);
            var map = new Native.Map { Size = Marshal.SizeOf<Native.Map>() };
            scene.Check(Native.strafelab_scene_open_bytes(ref space, bytes, LengthOf(bytes),
                Native.Utf8(name), Of(settings), ref map, out scene.Address), settings);
            return scene.With(map);
        }

        /// <summary>A new scene with the same axes and state.</summary>
        public Scene Clone()
        {
            var scene = new Scene { Start = Start, StartYaw = StartYaw, Warnings = Warnings };
            Check(Native.strafelab_scene_clone(Address, out scene.Address));
            return scene;
        }

        /// <summary>A copy of the settings. To change them, change that and give it to SetSettings.</summary>
        public Settings GetSettings()
        {
            var settings = new Settings();
            Check(Native.strafelab_scene_get_settings(Address, settings.Address));
            return settings;
        }

        /// <summary>Copies them in, for all the players.</summary>
        public void SetSettings(Settings settings) =>
            Check(Native.strafelab_scene_set_settings(Address, Of(settings)), settings);

        /// <summary>At this place, or at the nearest free one. Two players collide if both do.</summary>
        public uint AddPlayer(Vec3 feet, bool collides = true)
        {
            Check(Native.strafelab_scene_add_player(Address, ref feet, collides ? 1 : 0, out uint body));
            return body;
        }

        /// <summary>
        /// A box that falls, stacks and slides; there must be room for it. By default players push it
        /// at 100 units a second. Sliding, it slows down by its friction times gravity.
        /// </summary>
        public uint AddCrate(Box box, float? pushSpeed = null, float friction = 1)
        {
            var crate = new Native.Crate
            {
                Size = 40,
                Box = box,
                PushSpeed = pushSpeed ?? 0,
                Friction = friction,
                Flags = (pushSpeed == 0 ? Unpushable : 0) | (friction == 0 ? Frictionless : 0),
            };
            Check(Native.strafelab_scene_add_crate(Address, ref crate, out uint body));
            return body;
        }

        /// <summary>A lift or a door that has a world's shape, and carries and pushes players and crates.</summary>
        public uint AddMover(World shape, Placement placement)
        {
            Check(Native.strafelab_scene_add_mover(Address, Of(shape), ref placement, out uint body), shape);
            return body;
        }

        /// <summary>A box that stops nothing, and reports the players and crates that enter and leave it.</summary>
        public uint AddTrigger(Box box)
        {
            Check(Native.strafelab_scene_add_trigger(Address, ref box, out uint body));
            return body;
        }

        /// <summary>Removes a body that you added.</summary>
        public void Remove(uint body) => Check(Native.strafelab_scene_remove(Address, body));

        /// <summary>What the player asks for, in every tick until you set another.</summary>
        public void SetCommand(uint player, Command command)
        {
            command.Size = 24;
            Check(Native.strafelab_scene_set_command(Address, player, ref command));
        }

        public Command GetCommand(uint player)
        {
            var command = new Command { Size = 24 };
            Check(Native.strafelab_scene_get_command(Address, player, ref command));
            return command;
        }

        /// <summary>Sends a mover there at a speed, or within one tick. It waits for what cannot give way.</summary>
        public void MoveTo(uint mover, Placement goal, float speed = float.PositiveInfinity) =>
            Check(Native.strafelab_scene_move_to(Address, mover, ref goal, speed));

        /// <summary>
        /// Puts a player's feet, or the middle of a crate or a trigger, there. False if there is no
        /// free spot within reach, whose default suits metres.
        /// </summary>
        public bool Teleport(uint body, Vec3 position, float reach = 0.4f) =>
            Succeeds(Native.strafelab_scene_teleport(Address, body, ref position, reach), NoRoom);

        /// <summary>Sets a player's or crate's velocity. The ground or a ladder does not take it away.</summary>
        public void Launch(uint body, Vec3 velocity) =>
            Check(Native.strafelab_scene_launch(Address, body, ref velocity));

        /// <summary>
        /// In the next tick, uses the map's entities of that targetname, by default for the first
        /// player. False if there are none.
        /// </summary>
        public bool Fire(string name, uint player = 0) =>
            Succeeds(Native.strafelab_scene_fire(Address, Native.Utf8(name), player), NoTarget);

        /// <summary>In the next tick, shoots one of the map's bodies. False unless it can be shot.</summary>
        public bool Shoot(uint body, uint player = 0) =>
            Succeeds(Native.strafelab_scene_shoot(Address, body, player), NoTarget);

        /// <summary>Plays one tick.</summary>
        public void Step() => Check(Native.strafelab_scene_step(Address));

        /// <summary>One of the EventCount things that happened in the last tick.</summary>
        public SceneEvent EventAt(int index)
        {
            var row = new Native.Event { Size = Native.Event.Bytes };
            Check(Native.strafelab_scene_event_at(Address, index, ref row));
            return new SceneEvent
            {
                Kind = row.Kind,
                Body = row.Body,
                Other = row.Other,
                Value = row.Value,
                Text = Text(row.Text),
            };
        }

        /// <summary>A player, and what the last tick did to them.</summary>
        public State StateOf(uint player)
        {
            var state = new State { Size = 68 };
            Check(Native.strafelab_scene_player_state(Address, player, ref state));
            return state;
        }

        /// <summary>What the player's last tick ended on. In the air its normal is zero.</summary>
        public Contact GroundOf(uint player)
        {
            var contact = new Contact { Size = 28 };
            Check(Native.strafelab_scene_player_ground(Address, player, ref contact));
            return contact;
        }

        /// <summary>One of the State.ContactCount things that the player met in the last tick.</summary>
        public Contact ContactAt(uint player, int index)
        {
            var contact = new Contact { Size = 28 };
            Check(Native.strafelab_scene_player_contact(Address, player, index, ref contact));
            return contact;
        }

        /// <summary>For every frame, with the newest angles. Blend from 0 to 1 through the tick.</summary>
        public Eye Look(uint player, float pitch, float yaw, float blend = 1)
        {
            var eye = new Eye { Size = 60 };
            Check(Native.strafelab_scene_player_camera(Address, player, pitch, yaw, blend, ref eye));
            return eye;
        }

        /// <summary>Seconds on the player's lap clock.</summary>
        public double LapTime(uint player)
        {
            Check(Native.strafelab_scene_lap_time(Address, player, out double seconds));
            return seconds;
        }

        public BodyInfo Body(uint body)
        {
            var row = new Native.Body { Size = Native.Body.Bytes };
            Check(Native.strafelab_scene_body(Address, body, ref row));
            return new BodyInfo
            {
                Kind = row.Kind,
                Placement = row.Placement,
                Bounds = row.Bounds,
                Velocity = row.Velocity,
                IsPresent = row.IsPresent != 0,
                Classname = Text(row.Classname),
                Name = Text(row.Name),
            };
        }

        /// <summary>The map's bodies, and then yours.</summary>
        public uint[] Bodies() => ListOf((uint[] bodies, int capacity, out int count) =>
            Native.strafelab_scene_bodies(Address, bodies, capacity, out count));

        /// <summary>The bodies that overlap a box, triggers included. For what stands still, use Sweep.</summary>
        public uint[] Overlaps(Box box) => ListOf((uint[] bodies, int capacity, out int count) =>
            Native.strafelab_scene_overlaps(Address, ref box, bodies, capacity, out count));

        /// <summary>The players and crates that are in a trigger.</summary>
        public uint[] Occupants(uint trigger) => ListOf((uint[] bodies, int capacity, out int count) =>
            Native.strafelab_scene_occupants(Address, trigger, bodies, capacity, out count));

        /// <summary>Against all that is solid but one body. It stops up to 1/8 unit short of a surface.</summary>
        public Hit Sweep(Sweep sweep, uint ignored = 0)
        {
            var hit = new Hit { Size = 40 };
            sweep.Size = 40;
            Check(Native.strafelab_scene_sweep(Address, ref sweep, ignored, ref hit));
            return hit;
        }

        /// <summary>A sweep of a point, which passes through clip brushes.</summary>
        public Hit Ray(Vec3 from, Vec3 to, uint ignored = 0)
        {
            var hit = new Hit { Size = 40 };
            Check(Native.strafelab_scene_ray(Address, ref from, ref to, ignored, ref hit));
            return hit;
        }

        public Contents ContentsAt(Vec3 point)
        {
            Check(Native.strafelab_scene_contents(Address, ref point, out Contents contents));
            return contents;
        }

        /// <summary>Becomes the same as another scene, cameras and all, to rewind.</summary>
        public void CopyFrom(Scene other) => Check(Native.strafelab_scene_copy(Address, Of(other)), other);

        /// <summary>All but the cameras and the shapes, as checked bytes that any platform and language loads.</summary>
        public byte[] Save()
        {
            Check(Native.strafelab_scene_save(Address, null, IntPtr.Zero, out IntPtr length));
            var bytes = new byte[(long)length];
            Check(Native.strafelab_scene_save(Address, bytes, length, out length));
            return bytes;
        }

        /// <summary>
        /// Takes what Save gave. This scene must be of the same map or world, and have the saved movers
        /// under the same numbers. Damaged bytes throw, and change nothing.
        /// </summary>
        public void Load(byte[] bytes) => Check(Native.strafelab_scene_load(Address, bytes, LengthOf(bytes)));

        /// <summary>Of what is saved, to compare scenes. Compare it only within one release.</summary>
        public ulong Hash()
        {
            Check(Native.strafelab_scene_hash(Address, out ulong hash));
            return hash;
        }

        internal override void Destroy() => Native.strafelab_scene_destroy(Address);

        private static IntPtr LengthOf(byte[] bytes) =>
            (IntPtr)(bytes ?? throw new ArgumentNullException(nameof(bytes))).Length;

        private Scene With(Native.Map map)
        {
            Start = map.Start;
            StartYaw = map.StartYaw;
            Warnings = Native.Split(map.Warnings, '\n');
            return this;
        }

        /// <summary>For a call that may fail in one expected way, for which this is false.</summary>
        private bool Succeeds(int status, int failure)
        {
            Check(status == failure ? 0 : status);
            return status == 0;
        }

        private string Text(IntPtr address)
        {
            if (!texts.TryGetValue((long)address, out string text))
            {
                texts[(long)address] = text = Native.Text(address);
            }
            GC.KeepAlive(this);
            return text;
        }

        private uint[] ListOf(ListCall fill)
        {
            Check(fill(null, 0, out int count));
            var bodies = new uint[count];
            Check(fill(bodies, count, out count));
            return bodies;
        }
    }

    internal static partial class Native
    {
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_create(IntPtr world, IntPtr settings, out IntPtr scene);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_open(
            ref Space space, byte[] file, IntPtr settings, ref Map map, out IntPtr scene);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_open_bytes(
            ref Space space, byte[] bytes, IntPtr length, byte[] name, IntPtr settings, ref Map map, out IntPtr scene);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_clone(IntPtr from, out IntPtr scene);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void strafelab_scene_destroy(IntPtr scene);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_set_settings(IntPtr scene, IntPtr settings);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_get_settings(IntPtr scene, IntPtr settings);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_add_player(
            IntPtr scene, ref Vec3 feet, int collides, out uint body);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_add_crate(IntPtr scene, ref Crate crate, out uint body);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_add_mover(
            IntPtr scene, IntPtr shape, ref Placement placement, out uint body);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_add_trigger(IntPtr scene, ref Box box, out uint body);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_remove(IntPtr scene, uint body);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_set_command(IntPtr scene, uint player, ref Command command);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_get_command(IntPtr scene, uint player, ref Command command);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_move_to(
            IntPtr scene, uint mover, ref Placement goal, float speed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_teleport(
            IntPtr scene, uint body, ref Vec3 position, float reach);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_launch(IntPtr scene, uint body, ref Vec3 velocity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_fire(IntPtr scene, byte[] name, uint player);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_shoot(IntPtr scene, uint body, uint player);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_step(IntPtr scene);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_event_count(IntPtr scene, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_event_at(IntPtr scene, int index, ref Event row);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_player_state(IntPtr scene, uint player, ref State state);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_player_ground(
            IntPtr scene, uint player, ref Contact contact);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_player_contact(
            IntPtr scene, uint player, int index, ref Contact contact);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_player_camera(
            IntPtr scene, uint player, float pitch, float yaw, float blend, ref Eye eye);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_lap_time(IntPtr scene, uint player, out double seconds);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_body(IntPtr scene, uint body, ref Body row);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_bodies(
            IntPtr scene, [Out] uint[] bodies, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_overlaps(
            IntPtr scene, ref Box box, [Out] uint[] bodies, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_occupants(
            IntPtr scene, uint trigger, [Out] uint[] bodies, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_sweep(
            IntPtr scene, ref Sweep sweep, uint ignored, ref Hit hit);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_ray(
            IntPtr scene, ref Vec3 from, ref Vec3 to, uint ignored, ref Hit hit);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_contents(
            IntPtr scene, ref Vec3 point, out Contents contents);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_copy(IntPtr scene, IntPtr from);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_save(
            IntPtr scene, [Out] byte[] bytes, IntPtr capacity, out IntPtr length);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_load(IntPtr scene, byte[] bytes, IntPtr length);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int strafelab_scene_hash(IntPtr scene, out ulong hash);

        [StructLayout(LayoutKind.Sequential)]
        internal struct Crate
        {
            public int Size;
            public Box Box;
            public float PushSpeed, Friction;
            public int Flags;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Event
        {
            public static readonly int Bytes = Marshal.SizeOf<Event>();

            public int Size;
            public SceneEventKind Kind;
            public uint Body, Other;
            public float Value;
            public IntPtr Text;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Body
        {
            public static readonly int Bytes = Marshal.SizeOf<Body>();

            public int Size;
            public BodyKind Kind;
            public Placement Placement;
            public Box Bounds;
            public Vec3 Velocity;
            public int IsPresent;
            public IntPtr Classname, Name;
        }
    }
}
