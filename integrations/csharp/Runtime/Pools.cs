using System.Collections.Generic;

namespace Chunkwright
{
    /// <summary>What an engine does with its objects.</summary>
    public interface IScene<T>
    {
        /// <summary>Makes a hidden object for a chunk or a prop: the game's own prefab, or the designer's model.</summary>
        T Create(Item item);
        void Place(T thing, in Pose pose, double scale);
        void SetVisible(T thing, bool isVisible);
        void Destroy(T thing);
    }

    /// <summary>A pooled object, and what it stands for while it is shown.</summary>
    public sealed class Placed<T>
    {
        public T Thing { get; internal set; }
        /// <summary>Its chunk or prop.</summary>
        public Item Item { get; internal set; }
        /// <summary>A chunk's entry, or the properties of a prop's spawn point. Null where it has none.</summary>
        public Item Source { get; internal set; }
        /// <summary>Where its chunk starts.</summary>
        public double Distance { get; internal set; }
        /// <summary>Shared by a chunk and its props.</summary>
        public uint ChunkId { get; internal set; }
        /// <summary>A prop's number on its chunk.</summary>
        public int Number { get; internal set; }
        /// <summary>Whether a chunk has gaps that its model lacks. Track.Pits gives them.</summary>
        public bool HasPits { get; internal set; }
    }

    /// <summary>One object for each slot of each chunk and prop, kept for good.</summary>
    internal sealed class Pools<T>
    {
        readonly IScene<T> scene;
        readonly Dictionary<Item, List<Placed<T>>> pools = new Dictionary<Item, List<Placed<T>>>();

        internal Pools(IScene<T> scene) { this.scene = scene; }

        internal int Count { get; private set; }

        internal Placed<T> Get(Item item, int slot)
        {
            if (!pools.TryGetValue(item, out List<Placed<T>> pool)) pools[item] = pool = new List<Placed<T>>();
            for (; pool.Count <= slot; Count++) pool.Add(new Placed<T> { Item = item, Thing = scene.Create(item) });
            return pool[slot];
        }

        internal void Clear()
        {
            foreach (List<Placed<T>> pool in pools.Values) pool.ForEach(placed => scene.Destroy(placed.Thing));
            pools.Clear();
            Count = 0;
        }
    }
}
