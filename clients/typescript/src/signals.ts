/** The part of Node.js's `process` that is used here. A browser has none. */
interface Process {
  once?(signal: string, listener: () => void): unknown;
  off?(signal: string, listener: () => void): unknown;
}

const SIGNALS = ["SIGINT", "SIGTERM"];

/** Runs `work` with a signal that aborts when the process is asked to end. Asking a second time ends it at once. */
export async function untilAskedToEnd(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const { process } = globalThis as { process?: Process };
  const asked = new AbortController();
  const abort = () => asked.abort();
  for (const name of SIGNALS) process?.once?.(name, abort);
  try {
    await work(asked.signal);
  } finally {
    for (const name of SIGNALS) process?.off?.(name, abort);
  }
}
