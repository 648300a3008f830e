using System;
using System.IO;

namespace Chunkwright
{
    /// <summary>Reloads a track whenever the editor writes its export.</summary>
    public sealed class LiveLink<T> : IDisposable
    {
        readonly Track<T> track;
        readonly string path;
        readonly FileSystemWatcher watcher;
        volatile bool isChanged;
        Export loaded;

        public LiveLink(Track<T> track, string path)
        {
            this.track = track;
            this.path = Path.GetFullPath(path);
            watcher = new FileSystemWatcher(Path.GetDirectoryName(this.path));
            watcher.Changed += Notice;
            watcher.Created += Notice;
            watcher.Renamed += Notice;
            watcher.EnableRaisingEvents = true;
        }

        /// <summary>Call it each frame. True if it reloaded. For a faulty file it throws once, and the run goes on.</summary>
        public bool Poll()
        {
            if (!isChanged) return false;
            isChanged = false;
            Export export = new Export(File.ReadAllBytes(path));
            try
            {
                track.Reload(export);
                Export earlier = loaded;
                loaded = export;
                export = earlier;
            }
            finally
            {
                export?.Dispose();
            }
            return true;
        }

        public void Dispose()
        {
            watcher.Dispose();
            loaded?.Dispose();
        }

        void Notice(object sender, FileSystemEventArgs change)
        {
            if (change.Name == Path.GetFileName(path)) isChanged = true;
        }
    }
}
