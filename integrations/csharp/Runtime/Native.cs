using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Chunkwright
{
    /// <summary>Why a call failed, with the way out.</summary>
    public sealed class ChunkwrightException : Exception
    {
        public ChunkwrightException(string message) : base(message) { }
    }

    /// <summary>The functions and layouts of chunkwright.h, in the export's own axes.</summary>
    internal static unsafe class Native
    {
        const string Library = "chunkwright_c";

#pragma warning disable 649 // The library fills them in.
        internal struct Triple { public double X, Y, Z; }
        internal struct Frame { public Triple Position; public double X, Y, Z, W; }
        internal enum EventKind { Shown, Moved, Hidden, OriginShifted, ForkTaken, Entered, LevelEnded, PickedUp, Crashed }
        internal enum PropertyKind { Bool, Integer, Number, Text, Color }

        internal struct Event
        {
            public EventKind Kind;
            public Table Table;
            public int Index, Slot;
            public uint Chunk;
            public int Number, Source, HasPits;
            public Frame Pose;
            public double Scale, Distance;
        }

        internal struct State
        {
            public double Distance, Pace;
            public Triple Origin;
            public Frame Player;
            public double Height;
            public Frame Camera;
            public double FieldOfView, FlatHeight, ViewDistance, GroundHeight;
            public Triple Sun;
            public uint Sky, Horizon;
            public int Ground;
            public Posture Posture;
        }

        internal struct Property
        {
            public long Integer;
            public double Number;
            public byte* Name, Text;
            public PropertyKind Kind;
        }

        internal struct PartShape
        {
            public Frame Pose;
            public Triple Size;
            public byte* Name, Model;
            public Triple* Points;
            public int PointCount;
            public Shape Shape;
        }

        internal struct Placed { public Frame Pose; public Triple Scale; public Table Table; public int Index; }

        internal struct Triangles
        {
            public float* Positions, Normals, Uvs, Colors;
            public int* Indices;
            public int VertexCount, IndexCount, Material, IsBlended;
        }

        internal struct WorldBlock
        {
            public Triple Origin;
            public BlockChange Kind;
            public uint Id;
            public int SurfaceCount, PlacedCount;
            public Triangles* Surfaces;
            public Placed* Placed;
            public int IsFar;
        }

        internal struct WorldMaterial
        {
            public double Metallic, Roughness;
            public uint Color, Glow, IsLit, IsCrisp;
            public byte* Texture, NormalMap, MetalMap, OcclusionMap, GlowMap;
        }
#pragma warning restore 649

        [DllImport(Library)] static extern byte* cw_error();
        [DllImport(Library)] internal static extern int cw_free(int handle);
        [DllImport(Library)] internal static extern int cw_export_open(byte[] bytes, int length);
        [DllImport(Library)] internal static extern int cw_export_count(int export, Table table);
        [DllImport(Library)] internal static extern int cw_export_name(int export, Table table, int index, byte** name);
        [DllImport(Library)] internal static extern int cw_export_properties(int export, Table table, int index, Property** all);
        [DllImport(Library)] internal static extern int cw_export_parts(int export, Table table, int index, PartShape** all);
        [DllImport(Library)] internal static extern int cw_export_pool_bound(int export, Table table, int index);
        [DllImport(Library)] internal static extern int cw_export_prop_kind(int export, int prop);
        [DllImport(Library)] internal static extern int cw_run_start(int export, ulong seed, byte[] level, StartOptions options);
        [DllImport(Library)] internal static extern int cw_run_advance(int run, double distance, Event** events);
        [DllImport(Library)] internal static extern int cw_run_play(int run, double seconds, Event** events);
        [DllImport(Library)] internal static extern int cw_run_state(int run, State* state);
        [DllImport(Library)] internal static extern int cw_run_pose(int run, double distance, Frame* pose);
        [DllImport(Library)] internal static extern int cw_run_pits(int run, uint chunk, Triple** points);
        [DllImport(Library)] internal static extern int cw_run_key(int run, Key key, int isDown);
        [DllImport(Library)] internal static extern int cw_run_turn(int run, int exit);
        [DllImport(Library)] internal static extern int cw_run_request(int run, byte[] entry);
        [DllImport(Library)] internal static extern int cw_run_join(int run, byte[] level);
        [DllImport(Library)] internal static extern int cw_run_override(int run, double difficulty);
        [DllImport(Library)] internal static extern int cw_run_take(int run, uint chunk, int number);
        [DllImport(Library)] internal static extern int cw_run_revive(int run, double seconds);
        [DllImport(Library)] internal static extern int cw_run_boost(int run, double factor, double seconds);
        [DllImport(Library)] internal static extern int cw_run_stumble(int run, double factor, double seconds);
        [DllImport(Library)] internal static extern int cw_run_demo(int run, double metres);
        [DllImport(Library)] internal static extern int cw_run_save(int run, byte** saved);
        [DllImport(Library)] internal static extern int cw_run_resume(int export, byte[] saved);
        [DllImport(Library)] internal static extern int cw_run_reload(int run, int export);
        [DllImport(Library)] internal static extern int cw_run_repro_code(int run, byte** code);
        [DllImport(Library)] internal static extern int cw_world_open(int export, WorldKind kind, byte[] set, ulong seed);
        [DllImport(Library)] internal static extern int cw_world_follow(int world, int run, double x, double z, int budget, WorldBlock** blocks);
        [DllImport(Library)] internal static extern int cw_world_materials(int world, WorldMaterial** materials);
        [DllImport(Library)] internal static extern int cw_world_height(int world, double x, double z, double* height);

        internal static int Checked(int result) => result >= 0 ? result : throw new ChunkwrightException(Text(cw_error()));

        internal static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        internal static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text + "\0");

        // Unity is left-handed, and its glTF importers negate X.
        internal static Vector Turned(Triple at) => new Vector(-at.X, at.Y, at.Z);

        internal static Pose Turned(Frame pose) => new Pose(Turned(pose.Position), pose.X, -pose.Y, -pose.Z, pose.W);

        /// <summary>Reversed too, as a mirror image turns triangles over.</summary>
        internal static Vector[] Turned(Triple* points, int count)
        {
            Vector[] turned = new Vector[count];
            for (int number = 0; number < count; number++) turned[count - 1 - number] = Turned(points[number]);
            return turned;
        }
    }
}
