using System;

namespace Chunkwright
{
    public enum Table { Chunk, Prop, Entry, Theme, Level, Playlist, Band, TileSet, Point }

    public enum Key { Left, Right, Jump, Slide }

    public enum PropKind { Obstacle, Collectible, Enemy, Scenery }

    public enum Posture { Running, Jumping, Sliding, Crashed, Finished }

    public enum Shape { None, Box, Convex, Triangles, Model }

    [Flags]
    public enum StartOptions
    {
        None = 0,
        /// <summary>Props that drive, swing or blink stay at their spawn points.</summary>
        StillProps = 1,
        /// <summary>A level starts at distance 0, not at its head start.</summary>
        NoHeadStart = 2,
        /// <summary>Levels after which the track would end begin again.</summary>
        Loop = 4,
    }

    /// <summary>Metres in Unity's axes: Y is up, a run starts along +Z, and +X is to its right.</summary>
    public readonly struct Vector
    {
        public readonly double X, Y, Z;

        public Vector(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    /// <summary>A position, and the four numbers of a quaternion.</summary>
    public readonly struct Pose
    {
        public readonly Vector Position;
        public readonly double X, Y, Z, W;

        public Pose(Vector position, double x, double y, double z, double w) { Position = position; X = x; Y = y; Z = z; W = w; }
    }

    /// <summary>In sRGB.</summary>
    public readonly struct Color
    {
        public readonly byte Red, Green, Blue, Alpha;

        internal Color(uint rgba) { Red = (byte)(rgba >> 24); Green = (byte)(rgba >> 16); Blue = (byte)(rgba >> 8); Alpha = (byte)rgba; }
    }

    /// <summary>A part of a chunk or a prop, in that one's space, with its collision shape.</summary>
    public sealed class Part
    {
        public string Name { get; internal set; }
        public Shape Shape { get; internal set; }
        public Pose Pose { get; internal set; }
        /// <summary>Of a box, or a model's scale.</summary>
        public Vector Size { get; internal set; }
        /// <summary>The corners of a convex shape, or three for each triangle.</summary>
        public Vector[] Points { get; internal set; }
        /// <summary>A model's file, relative to the export.</summary>
        public string Model { get; internal set; }
    }

    /// <summary>The runner, the designer's camera and the look, relative to the origin.</summary>
    public readonly struct State
    {
        readonly Native.State raw;

        internal State(Native.State raw) { this.raw = raw; }

        public double Distance => raw.Distance;
        /// <summary>The factor on the runner's speed.</summary>
        public double Pace => raw.Pace;
        /// <summary>Where the origin is in the unshifted world.</summary>
        public Vector Origin => Native.Turned(raw.Origin);
        public Pose Player => Native.Turned(raw.Player);
        public double Height => raw.Height;
        public Posture Posture => raw.Posture;
        public Pose Camera => Native.Turned(raw.Camera);
        /// <summary>In degrees, from bottom to top.</summary>
        public double FieldOfView => raw.FieldOfView;
        /// <summary>The metres from bottom to top for a camera without perspective, and 0 for any other.</summary>
        public double FlatHeight => raw.FlatHeight;
        public double ViewDistance => raw.ViewDistance;
        public double GroundHeight => raw.GroundHeight;
        public Vector TowardsSun => Native.Turned(raw.Sun);
        public Color Sky => new Color(raw.Sky << 8 | 255);
        public Color Horizon => new Color(raw.Horizon << 8 | 255);
        public Color? Ground => raw.Ground < 0 ? (Color?)null : new Color((uint)raw.Ground << 8 | 255);
    }
}
