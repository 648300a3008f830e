using System;
using UnityEngine;

namespace Chunkwright.Unity
{
    /// <summary>Runs an export under this object.</summary>
    public sealed class ChunkwrightTrack : MonoBehaviour, IScene<GameObject>
    {
        public TextAsset export;
        public ulong seed;
        [Tooltip("A level or a playlist. Empty for the endless run.")] public string level;
        [Tooltip("Each stands for the chunk of its name.")] public GameObject[] chunks = { };
        [Tooltip("Each stands for the prop of its name.")] public GameObject[] props = { };
        [Tooltip("With one, the proof's runner runs and carries it. Without, call Track.AdvanceTo.")] public Transform player;
        public Transform gameCamera;

        LiveLink<GameObject> link;
        Export opened;

        public Track<GameObject> Track { get; private set; }

        void Awake()
        {
            Track = new Track<GameObject>(opened = new Export(export.bytes), this, seed, level);
#if UNITY_EDITOR
            link = new LiveLink<GameObject>(Track, UnityEditor.AssetDatabase.GetAssetPath(export));
#endif
        }

        void Update()
        {
            link?.Poll();
            if (!player) return;
            Track.Play(Time.deltaTime);
            Put(player, Track.State.Player);
            if (gameCamera) Put(gameCamera, Track.State.Camera);
        }

        void OnDestroy()
        {
            link?.Dispose();
            Track?.Dispose();
            opened?.Dispose();
        }

        GameObject IScene<GameObject>.Create(Item item)
        {
            GameObject prefab = Array.Find(item.Table == Table.Chunk ? chunks : props, each => each.name == item.Name);
            GameObject thing = prefab ? Instantiate(prefab) : new GameObject(item.Name);
            thing.transform.SetParent(transform, false);
            thing.SetActive(false);
            return thing;
        }

        void IScene<GameObject>.Place(GameObject thing, in Pose pose, double scale)
        {
            Put(thing.transform, pose);
            thing.transform.localScale = Vector3.one * (float)scale;
        }

        void IScene<GameObject>.SetVisible(GameObject thing, bool isVisible) => thing.SetActive(isVisible);

        void IScene<GameObject>.Destroy(GameObject thing) => Destroy(thing);

        static void Put(Transform target, Pose pose)
        {
            target.localPosition = new Vector3((float)pose.Position.X, (float)pose.Position.Y, (float)pose.Position.Z);
            target.localRotation = new Quaternion((float)pose.X, (float)pose.Y, (float)pose.Z, (float)pose.W);
        }
    }
}
