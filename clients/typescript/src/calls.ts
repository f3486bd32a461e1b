import { BinaryReader } from "@bufbuild/protobuf/wire";
import { Code, ConnectError, type Client as ServiceClient } from "@connectrpc/connect";
import pRetry from "p-retry";
import type { AlbumService, QueueService, WorkService } from "./v1.js";

export type Albums = ServiceClient<typeof AlbumService>;
export type Queues = ServiceClient<typeof QueueService>;
export type Work = ServiceClient<typeof WorkService>;
export type Warn = (message: string) => void;

/** A call with no answer by then is made again. */
export const CALL_TIMEOUT_MS = 10_000;

/** How long a read is retried. After that, its job fails and frees its worker. */
export const READ_PATIENCE_MS = 60_000;

/** A watch gets a bookmark every 10 seconds, so this much silence means a dead link. */
export const LONGEST_SILENCE_MS = 25_000;

const TEMPORARY = [
  Code.Canceled,
  Code.DeadlineExceeded,
  Code.Internal,
  Code.ResourceExhausted,
  Code.Unavailable,
  Code.Unknown,
];

export function hasCode(error: unknown, ...codes: Code[]): error is ConnectError {
  return error instanceof ConnectError && codes.includes(error.code);
}

/** The reason in an error's `google.rpc.ErrorInfo`, which is that message's first field. */
export function reasonOf(error: unknown): string | undefined {
  for (const detail of error instanceof ConnectError ? error.details : []) {
    if ("type" in detail && detail.type === "google.rpc.ErrorInfo") {
      const reader = new BinaryReader(detail.value);
      return reader.tag()[0] === 1 ? reader.string() : undefined;
    }
  }
  return undefined;
}

export interface RetryOptions {
  signal?: AbortSignal | undefined;
  /** Runs when albumd stops answering, as for a page to say that it is offline. */
  onOutage?: (() => void) | undefined;
}

export interface Retrying extends RetryOptions {
  warn: Warn;
  /** Absent means for ever. */
  patienceMs?: number;
}

/** The first answer that is not a temporary failure. */
export function retry<T>(call: () => Promise<T>, { warn, signal, onOutage, patienceMs }: Retrying): Promise<T> {
  return pRetry(call, {
    retries: Number.POSITIVE_INFINITY,
    maxRetryTime: patienceMs ?? Number.POSITIVE_INFINITY,
    minTimeout: 100,
    maxTimeout: 2000,
    randomize: true,
    signal,
    shouldRetry: ({ error, attemptNumber }) => {
      const isTemporary = hasCode(error, ...TEMPORARY) && !signal?.aborted;
      if (isTemporary && attemptNumber === 1) {
        warn(`albumd is not answering, so the call is retried: ${error.message}`);
        onOutage?.();
      }
      return isTemporary;
    },
  });
}

/** The responses of a stream until it ends well. It is opened again when it breaks, so `open` must know where to go on. */
export async function* resuming<T>(
  open: (signal: AbortSignal) => AsyncIterable<T>,
  retrying: Retrying,
): AsyncGenerator<T, void> {
  let link = new AbortController();
  let stream: AsyncIterator<T> | undefined;
  const hangUp = () => link.abort();
  const read = async () => {
    const silence = setTimeout(hangUp, LONGEST_SILENCE_MS);
    try {
      stream ??= open(link.signal)[Symbol.asyncIterator]();
      return await stream.next();
    } catch (error) {
      hangUp();
      [link, stream] = [new AbortController(), undefined];
      throw ConnectError.from(error);
    } finally {
      clearTimeout(silence);
    }
  };
  retrying.signal?.addEventListener("abort", hangUp);
  try {
    for (let next = await retry(read, retrying); !next.done; next = await retry(read, retrying))
      yield next.value;
  } finally {
    retrying.signal?.removeEventListener("abort", hangUp);
    hangUp();
  }
}

/** Resolves to whether `work` ended within the time. */
export async function endsWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeUp = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  return Promise.race([work.then(() => true), timeUp]).finally(() => clearTimeout(timer));
}
