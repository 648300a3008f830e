using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using Chunkwright;

/// <summary>Takes exports of the test project, metro, highlands and crypt. With a fifth argument, it times a frame instead.</summary>
static class Tests
{
    static void Main(string[] arguments)
    {
        Export small = new Export(File.ReadAllBytes(arguments[0])), metro = new Export(File.ReadAllBytes(arguments[1]));
        if (arguments.Length > 4)
        {
            Time(metro);
            return;
        }
        ItemsHaveTheirPropertiesAndParts(small);
        TheRunnerPicksUpCrashesAndIsRevived(small);
        BadInputIsAnExceptionWithAMessage(small);
        AChangedFileIsReloadedAtTheSameDistance(arguments[0]);
        AFrameMakesNoGarbage(metro);
        TerrainHasTheHeightsOfItsMeshes(new Export(File.ReadAllBytes(arguments[2])));
        ADungeonHasOneBoss(new Export(File.ReadAllBytes(arguments[3])));
        Console.WriteLine("The C# tests passed.");
    }

    static void Expect<T>(T found, T wanted)
    {
        if (!Equals(found, wanted)) throw new Exception($"Found {found}, wanted {wanted}.");
    }

    static void ItemsHaveTheirPropertiesAndParts(Export export)
    {
        Expect(export[Table.Prop].Single(prop => prop.Name == "coin").Properties["score"], (object)5L);
        Expect(export[Table.Entry][0].Properties["music"], (object)"café");
        Part floor = export.Parts(export[Table.Chunk][0]).Single(part => part.Name == "floor");
        Expect(floor.Shape, Shape.Box);
        Expect(floor.Size.Z, 20.0);
    }

    static void TheRunnerPicksUpCrashesAndIsRevived(Export export)
    {
        Stage stage = new Stage();
        Track<Thing> track = new Track<Thing>(export, stage, 1);
        List<string> heard = new List<string>();
        track.PickedUp += coin => heard.Add($"{coin.Item.Name} {coin.Source.Properties["secret"]}");
        track.Crashed += wall => heard.Add(wall.Item.Name);
        track.Request("walled");
        for (int frame = 0; frame < 3000; frame++) track.Play(0.02);
        Expect(heard.First(), "coin True");
        Expect(heard.Last(), "wall");
        double crash = track.State.Distance;
        track.Revive(2);
        track.Press(Key.Left);
        for (int frame = 0; frame < 200; frame++) track.Play(0.02);
        Expect(track.State.Distance > crash + 20, true);
        Expect(track.State.Player.Position.X < 0, true);
        Expect(Track<Thing>.Resume(export, new Stage(), track.Save()).ReproCode(), track.ReproCode());
        track.Dispose();
        Expect(stage.Alive, 0);
    }

    static void BadInputIsAnExceptionWithAMessage(Export export)
    {
        Track<Thing> gone = new Track<Thing>(export, new Stage(), 1);
        gone.Dispose();
        Dictionary<string, Action> faults = new Dictionary<string, Action>
        {
            ["no level"] = () => new Track<Thing>(export, new Stage(), 1, "nowhere"),
            ["names no run"] = () => gone.Play(1),
            ["damaged"] = () => Track<Thing>.Resume(export, new Stage(), "nonsense"),
        };
        foreach (KeyValuePair<string, Action> fault in faults)
        {
            string message = "";
            try { fault.Value(); } catch (ChunkwrightException error) { message = error.Message; }
            Expect(message.Contains(fault.Key), true);
        }
    }

    static void AChangedFileIsReloadedAtTheSameDistance(string file)
    {
        string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;
        string live = Path.Combine(folder, "track.json"), next = Path.Combine(folder, "next");
        File.Copy(file, live);
        Track<Thing> track = new Track<Thing>(new Export(File.ReadAllBytes(live)), new Stage(), 1);
        HashSet<string> names = new HashSet<string>();
        track.AdvanceTo(500);
        track.Shown += placed => names.Add(placed.Thing.Name);
        using (LiveLink<Thing> link = new LiveLink<Thing>(track, live))
        {
            File.WriteAllText(next, File.ReadAllText(file).Replace("\"coin\"", "\"gem\""));
            File.Replace(next, live, null);
            for (int tries = 0; tries < 600 && !link.Poll(); tries++) Thread.Sleep(50);
            track.AdvanceTo(0);
        }
        Directory.Delete(folder, true);
        Expect(names.Contains("gem"), true);
        Expect(track.State.Distance, 500.0);
    }

    static void TerrainHasTheHeightsOfItsMeshes(Export export)
    {
        World world = new World(export);
        Block block = world.Follow(new Track<Thing>(export, new Stage(), 1), 8).Last(each => !each.IsFar);
        float[] at = block.Surfaces[0].Positions.Skip(3 * block.Surfaces[0].Indices[0]).ToArray();
        Expect(Math.Abs(world.HeightAt(new Vector(block.Origin.X + at[0], 0, block.Origin.Z + at[2])) - at[1]) < 1e-3, true);
        Expect(world.Materials[1].Texture.EndsWith(".png"), true);
    }

    static void ADungeonHasOneBoss(Export export)
    {
        Block[] blocks = new World(export, WorldKind.TileGrid, "crypt").Follow(new Vector(-50, 0, 50), 4096);
        Expect(blocks.SelectMany(block => block.Placed).Count(placed => placed.Item.Name == "boss"), 1);
    }

    static Track<Thing> WarmDemo(Export export)
    {
        Track<Thing> track = new Track<Thing>(export, new Stage(), 3);
        track.Demo(20000);
        track.Warm(int.MaxValue);
        Frames(track, 6000);
        return track;
    }

    static void Frames(Track<Thing> track, int count)
    {
        for (int frame = 0; frame < count; frame++)
        {
            track.Play(1.0 / 60);
            if (track.State.Posture == Posture.Crashed) throw new Exception("The demo has crashed.");
        }
    }

    static void AFrameMakesNoGarbage(Export export)
    {
        Track<Thing> track = WarmDemo(export);
        long before = GC.GetAllocatedBytesForCurrentThread();
        Frames(track, 20000);
        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Expect(garbage, 0L);
        GC.KeepAlive(new byte[100000]);
        Expect(GC.GetAllocatedBytesForCurrentThread() > before, true);
    }

    static void Time(Export export)
    {
        Track<Thing> track = WarmDemo(export);
        Stopwatch watch = Stopwatch.StartNew();
        Frames(track, 20000);
        Console.WriteLine($"csharp: {watch.Elapsed.TotalMilliseconds * 1000 / 20000:F1} µs a frame");
    }
}
