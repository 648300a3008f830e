using System;

namespace Chunkwright
{
    /// <summary>A run that keeps an engine's objects in place. A frame makes no garbage once the pools are warm.</summary>
    public sealed unsafe class Track<T> : IDisposable
    {
        readonly IScene<T> scene;
        readonly Pools<T> pools;
        Native.Event[] events = new Native.Event[4096];
        int run;
        /// <summary>Counts the times that all objects were dropped, which a handler may do in the middle of a frame.</summary>
        int age;

        public event Action<Placed<T>> Shown, Hidden, ChunkEntered, PickedUp;
        /// <summary>With the prop that was hit, or the chunk that has the gap.</summary>
        public event Action<Placed<T>> Crashed;
        /// <summary>With the fork, and the exit.</summary>
        public event Action<Placed<T>, int> ForkTaken;
        public event Action<Item> BandEntered, ThemeEntered, LevelEnded;
        /// <summary>With what to subtract from all that the game placed itself.</summary>
        public event Action<Vector> OriginShifted;

        /// <summary>Starts the endless run, or a level or playlist. Its objects come with its first frame.</summary>
        public Track(Export export, IScene<T> scene, ulong seed, string level = null, StartOptions options = StartOptions.None)
            : this(export, scene, Native.cw_run_start(export.Handle, seed, Native.Bytes(level), options)) { }

        Track(Export export, IScene<T> scene, int run)
        {
            this.run = Native.Checked(run);
            this.scene = scene;
            Export = export;
            pools = new Pools<T>(scene);
        }

        /// <summary>Goes on from Save, also where the export has been patched since.</summary>
        public static Track<T> Resume(Export export, IScene<T> scene, string saved) =>
            new Track<T>(export, scene, Native.cw_run_resume(export.Handle, Native.Bytes(saved)));

        internal int Handle => run;

        public Export Export { get; private set; }

        /// <summary>How many objects the pools hold, shown or not.</summary>
        public int ObjectCount => pools.Count;

        public State State
        {
            get
            {
                Native.State state;
                Native.Checked(Native.cw_run_state(run, &state));
                return new State(state);
            }
        }

        /// <summary>A frame in which the proof's own runner runs.</summary>
        public void Play(double seconds)
        {
            Native.Event* raw;
            int count = Native.Checked(Native.cw_run_play(run, seconds, &raw));
            Apply(raw, count);
        }

        /// <summary>A frame of a game that moves its own player.</summary>
        public void AdvanceTo(double distance)
        {
            Native.Event* raw;
            int count = Native.Checked(Native.cw_run_advance(run, distance, &raw));
            Apply(raw, count);
        }

        /// <summary>The path at a distance, relative to the origin.</summary>
        public Pose PoseAt(double distance)
        {
            Native.Frame pose;
            Native.Checked(Native.cw_run_pose(run, distance, &pose));
            return Native.Turned(pose);
        }

        /// <summary>Three points for each dark triangle of a chunk's pits, in its space.</summary>
        public Vector[] Pits(Placed<T> chunk)
        {
            Native.Triple* points;
            int count = Native.Checked(Native.cw_run_pits(run, chunk.ChunkId, &points));
            return Native.Turned(points, count);
        }

        /// <summary>Makes objects now, up to so many of each chunk and prop, and never more than a run can need.</summary>
        public void Warm(int most)
        {
            foreach (Table table in new[] { Table.Chunk, Table.Prop })
            {
                foreach (Item item in Export[table])
                {
                    int count = Math.Min(most, Export.PoolBound(item));
                    if (count > 0) pools.Get(item, count - 1);
                }
            }
        }

        public void Press(Key key) => Native.Checked(Native.cw_run_key(run, key, 1));
        public void Release(Key key) => Native.Checked(Native.cw_run_key(run, key, 0));
        /// <summary>Takes that exit at the next fork. False where there is none, or it is too late.</summary>
        public bool Turn(int exit) => Native.cw_run_turn(run, exit) == 0;
        /// <summary>Places that entry at the next exit that it fits.</summary>
        public void Request(string entry) => Native.Checked(Native.cw_run_request(run, Native.Bytes(entry)));
        /// <summary>Goes on with a level, or for null with the endless run, at the next exit that fits.</summary>
        public void Join(string level) => Native.Checked(Native.cw_run_join(run, Native.Bytes(level)));
        /// <summary>From 0 to 10, or null for the bands'.</summary>
        public void OverrideDifficulty(double? difficulty) => Native.Checked(Native.cw_run_override(run, difficulty ?? -1));
        /// <summary>Takes a prop away for good. False if it had been taken before.</summary>
        public bool Take(Placed<T> prop) =>
            prop.Item.Table == Table.Prop && Native.Checked(Native.cw_run_take(run, prop.ChunkId, prop.Number)) == 1;
        /// <summary>Clears the hazards of the next seconds, and lets the runner set off slowly.</summary>
        public void Revive(double seconds) => Native.Checked(Native.cw_run_revive(run, seconds));
        public void Boost(double factor, double seconds) => Native.Checked(Native.cw_run_boost(run, factor, seconds));
        public void Stumble(double factor, double seconds) => Native.Checked(Native.cw_run_stumble(run, factor, seconds));
        /// <summary>Lets the runner follow the proved route for so many metres. Call it before the first frame.</summary>
        public void Demo(double metres) => Native.Checked(Native.cw_run_demo(run, metres));

        public string Save()
        {
            byte* text;
            Native.Checked(Native.cw_run_save(run, &text));
            return Native.Text(text);
        }

        /// <summary>The code with which the editor opens this spot.</summary>
        public string ReproCode()
        {
            byte* text;
            Native.Checked(Native.cw_run_repro_code(run, &text));
            return Native.Text(text);
        }

        /// <summary>Goes on at the same distance under another export, with new objects from the next frame.</summary>
        public void Reload(Export export)
        {
            Native.Checked(Native.cw_run_reload(run, export.Handle));
            Export = export;
            DropObjects();
        }

        public void Dispose()
        {
            Native.cw_free(run);
            run = 0;
            DropObjects();
        }

        void DropObjects()
        {
            pools.Clear();
            age++;
        }

        void Apply(Native.Event* raw, int count)
        {
            // A handler may call the library, after which its list is void.
            if (events.Length < count) events = new Native.Event[2 * count];
            for (int number = 0; number < count; number++) events[number] = raw[number];
            for (int number = 0, born = age; number < count && age == born; number++) Apply(ref events[number]);
        }

        void Apply(ref Native.Event heard)
        {
            if (heard.Kind == Native.EventKind.OriginShifted)
            {
                OriginShifted?.Invoke(Native.Turned(heard.Pose.Position));
                return;
            }
            Item item = Export[heard.Table][heard.Index];
            switch (heard.Table)
            {
                case Table.Band: BandEntered?.Invoke(item); break;
                case Table.Theme: ThemeEntered?.Invoke(item); break;
                case Table.Level: LevelEnded?.Invoke(item); break;
                default: Apply(ref heard, pools.Get(item, heard.Slot)); break;
            }
        }

        void Apply(ref Native.Event heard, Placed<T> placed)
        {
            switch (heard.Kind)
            {
                case Native.EventKind.Shown:
                    placed.Source = heard.Source < 0 ? null : Export[heard.Table == Table.Chunk ? Table.Entry : Table.Point][heard.Source];
                    placed.Distance = heard.Distance;
                    placed.ChunkId = heard.Chunk;
                    placed.Number = heard.Number;
                    placed.HasPits = heard.HasPits != 0;
                    scene.Place(placed.Thing, Native.Turned(heard.Pose), heard.Scale);
                    scene.SetVisible(placed.Thing, true);
                    Shown?.Invoke(placed);
                    break;
                case Native.EventKind.Hidden:
                    scene.SetVisible(placed.Thing, false);
                    Hidden?.Invoke(placed);
                    break;
                case Native.EventKind.Moved: scene.Place(placed.Thing, Native.Turned(heard.Pose), heard.Scale); break;
                case Native.EventKind.ForkTaken: ForkTaken?.Invoke(placed, heard.Number); break;
                case Native.EventKind.Entered: ChunkEntered?.Invoke(placed); break;
                case Native.EventKind.PickedUp: PickedUp?.Invoke(placed); break;
                case Native.EventKind.Crashed: Crashed?.Invoke(placed); break;
            }
        }
    }
}
