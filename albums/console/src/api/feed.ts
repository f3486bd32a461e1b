import { Code } from "@connectrpc/connect";
import type { Change, WatchResponse } from "../gen/albumd/v1/album_service_pb";
import { hasCode, isUnauthenticated } from "./errors";

export type Connection = "connecting" | "live" | "offline";

export interface Follower {
  /** Starts afresh: gives a cursor, after which the follower lists whatever it shows. */
  restart(): Promise<string>;
  watch(cursor: string, signal: AbortSignal): AsyncIterable<WatchResponse>;
  onChanges(changes: Change[]): void;
  onConnection(connection: Connection): void;
  /** Whether others need its connection. It then watches for a moment every few seconds. */
  mustShare?(): boolean;
}

/** A bookmark comes every 10 seconds, so this much silence is a dead link. */
const SILENCE_LIMIT_MS = 25_000;
const SHARED_WATCH_MS = 300;
const SHARED_PAUSE_MS = 2_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4_000;

/** Follows the change feed across lost connections. Ends on `stop`, or when the token is refused. */
export async function followFeed(follower: Follower, stop: AbortSignal): Promise<"stopped" | "refused"> {
  let cursor: string | undefined;
  let retryMs = FIRST_RETRY_MS;
  while (!stop.aborted) {
    const pause = new AbortController();
    let sharing: ReturnType<typeof setInterval> | undefined;
    try {
      cursor ??= await follower.restart();
      for await (const response of watchUntilSilent(
        follower,
        cursor,
        AbortSignal.any([stop, pause.signal]),
      )) {
        sharing ??= setInterval(() => follower.mustShare?.() && pause.abort(), SHARED_WATCH_MS);
        follower.onConnection("live");
        follower.onChanges(response.changes);
        cursor = response.cursor;
        retryMs = FIRST_RETRY_MS;
      }
    } catch (error) {
      if (isUnauthenticated(error)) return "refused";
      // The cursor is older than the feed, or belongs to a database that has been replaced.
      if (hasCode(error, Code.OutOfRange, Code.InvalidArgument)) cursor = undefined;
    } finally {
      clearInterval(sharing);
    }
    if (stop.aborted) break;
    if (pause.signal.aborted) {
      await sleepAbout(SHARED_PAUSE_MS);
      continue;
    }
    follower.onConnection("offline");
    await sleepAbout(retryMs);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }
  return "stopped";
}

/** The jitter keeps every open tab from coming back at once. */
function sleepAbout(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms * (0.5 + Math.random() / 2)));
}

async function* watchUntilSilent(follower: Follower, cursor: string, stop: AbortSignal) {
  const silence = new AbortController();
  const startTimer = () => setTimeout(() => silence.abort(), SILENCE_LIMIT_MS);
  let timer = startTimer();
  try {
    for await (const response of follower.watch(cursor, AbortSignal.any([stop, silence.signal]))) {
      clearTimeout(timer);
      timer = startTimer();
      yield response;
    }
  } finally {
    clearTimeout(timer);
  }
}
