using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Chunkwright;

/// <summary>Prints each chunk that the player enters, as read back from the objects.</summary>
static class Replay
{
    const double Step = 2;

    static int Main(string[] arguments)
    {
        try
        {
            Play(arguments[0], ulong.Parse(arguments[1]), double.Parse(arguments[2], CultureInfo.InvariantCulture), arguments.ElementAtOrDefault(3));
            return 0;
        }
        catch (Exception error) when (error is ChunkwrightException || error is SystemException)
        {
            Console.Error.WriteLine("error: " + error.Message);
            return 1;
        }
    }

    static void Play(string file, ulong seed, double distance, string level)
    {
        const StartOptions asListed = StartOptions.StillProps | StartOptions.NoHeadStart | StartOptions.Loop;
        Track<Thing> track = new Track<Thing>(new Export(File.ReadAllBytes(file)), new Stage(), seed, level, asListed);
        List<Placed<Thing>> shown = new List<Placed<Thing>>();
        track.Shown += shown.Add;
        track.Hidden += placed => shown.Remove(placed);
        track.ChunkEntered += chunk =>
        {
            if (chunk.Distance < distance) Print(track, chunk, shown);
        };
        track.OriginShifted += by => shifted = new Vector(shifted.X + by.X, shifted.Y + by.Y, shifted.Z + by.Z);
        for (double at = 0; at < distance + Step; at += Step) track.AdvanceTo(Math.Min(at, distance));
    }

    static Vector shifted;

    static void Print(Track<Thing> track, Placed<Thing> chunk, List<Placed<Thing>> shown)
    {
        IEnumerable<string> spawns = shown
            .Where(placed => placed.Item.Table == Table.Prop && placed.ChunkId == chunk.ChunkId && placed.Thing.IsVisible)
            .Select(prop => $"{{\"prop\":{Describe(prop.Thing)}}}");
        Console.WriteLine($"{{\"chunk\":{Describe(chunk.Thing)},\"spawns\":[{string.Join(",", spawns)}],\"objects\":{track.ObjectCount}}}");
    }

    static string Describe(Thing thing)
    {
        string name = string.Concat(thing.Name.Select(letter => letter < ' ' || letter > '~' || letter == '"' || letter == '\\' ? $"\\u{(int)letter:x4}" : letter.ToString()));
        return FormattableString.Invariant($"\"{name}\",\"at\":[{-(thing.X + shifted.X):R},{thing.Y + shifted.Y:R},{thing.Z + shifted.Z:R}]");
    }
}
