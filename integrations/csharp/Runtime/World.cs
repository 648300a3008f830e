using System;
using System.Collections.Generic;

namespace Chunkwright
{
    /// <summary>UnderRun is the terrain if the designer put it under the run, and else nothing.</summary>
    public enum WorldKind { UnderRun, Terrain, TileGrid, TileWorld }

    public enum BlockChange { Shown, Moved, Hidden }

    /// <summary>What a surface is drawn with. An image is a file beside the export, or empty.</summary>
    public sealed class WorldMaterial
    {
        public Color Color, Glow;
        public double Metallic, Roughness;
        public bool IsLit, IsCrisp;
        public string Texture, NormalMap, MetalMap, OcclusionMap, GlowMap;
    }

    /// <summary>Indexed triangles in Unity's axes. An array that it lacks is empty.</summary>
    public sealed class Surface
    {
        /// <summary>For each vertex three, three, two and four numbers. Colours are linear, with opacity.</summary>
        public float[] Positions, Normals, Uvs, Colors;
        public int[] Indices;
        /// <summary>Its index in World.Materials.</summary>
        public int Material;
        /// <summary>Whether it is blended over the surfaces before it.</summary>
        public bool IsBlended;
    }

    /// <summary>A chunk or a prop of a block. A mirrored tile has a negative scale.</summary>
    public struct Standing
    {
        public Item Item;
        public Pose Pose;
        public Vector Scale;
    }

    /// <summary>A square of terrain or of tiles. Only one that is shown has contents, which are relative to its origin.</summary>
    public sealed class Block
    {
        public BlockChange Change;
        public uint Id;
        public Vector Origin;
        /// <summary>Whether it is coarse ground towards the horizon, which needs no collider.</summary>
        public bool IsFar;
        public Surface[] Surfaces;
        public Standing[] Placed;
    }

    /// <summary>Terrain or tiles around a point.</summary>
    public sealed unsafe class World : IDisposable
    {
        readonly Export export;
        readonly int handle;

        public World(Export export, WorldKind kind = WorldKind.UnderRun, string tileSet = null, ulong seed = 0)
        {
            this.export = export;
            handle = Native.Checked(Native.cw_world_open(export.Handle, kind, Native.Bytes(tileSet), seed));
            Native.WorldMaterial* raw;
            WorldMaterial[] materials = new WorldMaterial[Native.Checked(Native.cw_world_materials(handle, &raw))];
            for (int number = 0; number < materials.Length; number++) materials[number] = Read(raw[number]);
            Materials = materials;
        }

        /// <summary>The last is the water's.</summary>
        public IReadOnlyList<WorldMaterial> Materials { get; }

        /// <summary>A frame. Builds up to so many blocks of each sort, and gives what has changed.</summary>
        public Block[] Follow(Vector point, int budget = 2) => Follow(0, point, budget);

        /// <summary>Likewise around a track's runner. The ground is fitted to its chunks, and shares its origin.</summary>
        public Block[] Follow<T>(Track<T> track, int budget = 2) => Follow(track.Handle, track.State.Player.Position, budget);

        public double HeightAt(Vector point)
        {
            double height;
            Native.Checked(Native.cw_world_height(handle, -point.X, point.Z, &height));
            return height;
        }

        public void Dispose() => Native.cw_free(handle);

        Block[] Follow(int run, Vector point, int budget)
        {
            Native.WorldBlock* raw;
            int count = Native.Checked(Native.cw_world_follow(handle, run, -point.X, point.Z, budget, &raw));
            Block[] blocks = count == 0 ? Array.Empty<Block>() : new Block[count];
            for (int number = 0; number < count; number++) blocks[number] = Read(raw[number]);
            return blocks;
        }

        Block Read(Native.WorldBlock raw)
        {
            Block block = new Block { Change = raw.Kind, Id = raw.Id, Origin = Native.Turned(raw.Origin), IsFar = raw.IsFar != 0 };
            block.Surfaces = new Surface[raw.SurfaceCount];
            block.Placed = new Standing[raw.PlacedCount];
            for (int number = 0; number < raw.SurfaceCount; number++) block.Surfaces[number] = Read(raw.Surfaces[number]);
            for (int number = 0; number < raw.PlacedCount; number++)
            {
                Native.Placed placed = raw.Placed[number];
                Vector scale = new Vector(placed.Scale.X, placed.Scale.Y, placed.Scale.Z);
                block.Placed[number] = new Standing { Item = export[placed.Table][placed.Index], Pose = Native.Turned(placed.Pose), Scale = scale };
            }
            return block;
        }

        static Surface Read(Native.Triangles raw)
        {
            Surface surface = new Surface { Material = raw.Material, IsBlended = raw.IsBlended != 0, Indices = new int[raw.IndexCount] };
            surface.Positions = Copy(raw.Positions, raw.VertexCount, 3, 0);
            surface.Normals = Copy(raw.Normals, raw.VertexCount, 3, 0);
            // Unity's images start at the bottom.
            surface.Uvs = Copy(raw.Uvs, raw.VertexCount, 2, 1);
            surface.Colors = Copy(raw.Colors, raw.VertexCount, 4, -1);
            for (int number = 0; number < raw.IndexCount; number++) surface.Indices[number] = raw.Indices[raw.IndexCount - 1 - number];
            return surface;
        }

        static float[] Copy(float* numbers, int count, int width, int negated)
        {
            float[] copy = new float[numbers == null ? 0 : count * width];
            for (int at = 0; at < copy.Length; at++) copy[at] = at % width == negated ? -numbers[at] : numbers[at];
            return copy;
        }

        static WorldMaterial Read(Native.WorldMaterial raw) => new WorldMaterial
        {
            Color = new Color(raw.Color),
            Glow = new Color(raw.Glow),
            Metallic = raw.Metallic,
            Roughness = raw.Roughness,
            IsLit = raw.IsLit != 0,
            IsCrisp = raw.IsCrisp != 0,
            Texture = Native.Text(raw.Texture),
            NormalMap = Native.Text(raw.NormalMap),
            MetalMap = Native.Text(raw.MetalMap),
            OcclusionMap = Native.Text(raw.OcclusionMap),
            GlowMap = Native.Text(raw.GlowMap),
        };
    }
}
