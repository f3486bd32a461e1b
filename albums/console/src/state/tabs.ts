// Over HTTP/1.1 a browser has six connections to a host for all its tabs, so only one tab may keep a stream open.
import type { WatchOptions } from "albumd";
import type { WatchResponse } from "albumd/v1";
import type { Api } from "../api/client";
import { sleep } from "./sleep";

const SHARED_WATCH_MS = 300;
const SHARED_PAUSE_MS = 2_000;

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

/** As `api.watch` in that tab. Any other watches for a moment every few seconds. */
export async function* watchInTurns(
  api: Api,
  { cursor, signal: stop, onOutage }: WatchOptions & { signal: AbortSignal },
): AsyncGenerator<WatchResponse> {
  while (!stop.aborted) {
    const turn = new AbortController();
    const signal = AbortSignal.any([stop, turn.signal]);
    let timer: ReturnType<typeof setInterval> | undefined;
    try {
      for await (const response of api.watch({ cursor, signal, onOutage })) {
        timer ??= setInterval(() => foremost.id === id || turn.abort(), SHARED_WATCH_MS);
        cursor = response.cursor;
        yield response;
      }
    } finally {
      clearInterval(timer);
    }
    // The jitter keeps every open tab from coming back at once.
    await sleep(SHARED_PAUSE_MS * (0.5 + Math.random() / 2));
  }
}
