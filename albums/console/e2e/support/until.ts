import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

export const PATIENCE_MS = 20_000;
const POLL_MS = 40;

async function poll<T>(
  probe: () => Promise<T>,
  isEnough: (value: T) => boolean,
  patienceMs: number,
): Promise<T> {
  const deadline = Date.now() + patienceMs;
  let value = await probe();
  while (!isEnough(value) && Date.now() < deadline) {
    await setTimeout(POLL_MS);
    value = await probe();
  }
  return value;
}

/** Waits for the first truthy answer of `probe`. */
export async function until<T>(what: string, probe: () => Promise<T>, patienceMs = PATIENCE_MS) {
  const value = await poll(probe, Boolean, patienceMs);
  assert.ok(value, `Gave up waiting until ${what}`);
  return value;
}

/** Waits until `probe` answers `expected`, and fails with the difference if it never does. */
export async function eventuallyEqual<T>(probe: () => Promise<T>, expected: T): Promise<void> {
  assert.deepEqual(await poll(probe, (value) => isDeepStrictEqual(value, expected), PATIENCE_MS), expected);
}
