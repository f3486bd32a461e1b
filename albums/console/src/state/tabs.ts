// Over HTTP/1.1 a browser has six connections to a host for all its tabs, so only one tab may keep a stream open.

const otherTabs = new BroadcastChannel("albumd.stream");
const id = Math.random();

/** The tab that was opened or focused last. */
let foremost = { id, since: 0 };

function comeForward(): void {
  foremost = { id, since: Date.now() };
  otherTabs.postMessage(foremost);
}

/** Takes part in choosing that tab, until `stop`. */
export function takeTurns(stop: AbortSignal): void {
  const hear = ({ data }: MessageEvent<typeof foremost>) => {
    if (data.since >= foremost.since) foremost = data;
  };
  otherTabs.addEventListener("message", hear, { signal: stop });
  addEventListener("focus", comeForward, { signal: stop });
  comeForward();
}

export function isForemost(): boolean {
  return foremost.id === id;
}
