/** How often it asks, in milliseconds. */
const ASK_EVERY = 200;

/** Calls back whenever a development server has a newer file at that address. Returns a way to stop. */
export function watch(address: string | URL, changed: () => Promise<void>): () => void {
  let [known, isWatching]: [string | null, boolean] = [null, true];
  const ask = async (): Promise<void> => {
    // The server may be restarting.
    const response = await fetch(address, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
    const [before, stamp] = [known, response?.headers.get("etag") ?? response?.headers.get("last-modified")];
    known = stamp ?? known;
    if (isWatching && before !== null && before !== known) await changed().catch(console.error);
    if (isWatching) setTimeout(ask, ASK_EVERY);
  };
  void ask();
  return () => {
    isWatching = false;
  };
}
