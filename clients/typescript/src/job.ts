import { create } from "@bufbuild/protobuf";
import { Code } from "@connectrpc/connect";
import { type Albums, CALL_TIMEOUT_MS, hasCode, READ_PATIENCE_MS, type Retrying, retry } from "./calls.js";
import { NotSent, summary } from "./errors.js";
import type { MessageFile } from "./file.js";
import type { Lease } from "./lease.js";
import {
  type Job as Claimed,
  type Decision,
  type Message,
  type Scope,
  ScopeSchema,
  SendResult,
} from "./v1.js";

const PARALLEL_READS = 16;

/** An album, a single message, or a whole turn of them. */
export class Job {
  /** The id of its first decision. It is the same on every attempt. */
  readonly id: string;
  readonly attempt: number;
  readonly decisions: Decision[];
  /** The conversation to reply in. */
  readonly scope: Scope;
  /** The thread to reply in. It is empty if there is none. */
  readonly threadId: string;
  /** The texts and captions of its messages, each on a line of its own. */
  readonly text: string;
  /** It aborts when the lease is lost or the worker gives the job back. Pass it to slow work. */
  readonly signal: AbortSignal;
  readonly #lease: Lease;

  constructor(
    lease: Lease,
    claimed: Claimed,
    /** Every message of the turn, in order. There is at least one. */
    readonly messages: Message[],
    /** The files of those messages, in order, including any that are not ready. */
    readonly files: MessageFile[],
  ) {
    this.#lease = lease;
    this.id = claimed.decision?.id ?? "";
    this.attempt = claimed.attempt;
    this.decisions = [claimed, ...claimed.restOfTurn].flatMap((part) => part.decision ?? []);
    this.scope = messages[0]?.scope ?? create(ScopeSchema);
    this.threadId = messages.find((message) => message.threadId)?.threadId ?? "";
    this.text = messages.flatMap((message) => message.text || []).join("\n");
    this.signal = lease.signal;
  }

  /**
   * Runs the act that must never repeat. `note` says what is sent, for people to read.
   *
   * If the lease is lost, it throws `LeaseLost` and `send` does not run. A `send` that returns completes the job. One
   * that throws `NotSent` has the job tried again. Any other error leaves the send in doubt, so the job goes to a
   * person for review.
   */
  async sending<T>(send: () => Promise<T>, { note = "" }: { note?: string } = {}): Promise<T> {
    await this.#lease.beginSend();
    let sent: T;
    try {
      sent = await send();
    } catch (error) {
      if (error instanceof NotSent) await this.#lease.endSend(SendResult.NOT_SENT, summary(error));
      else
        await this.#lease.endSend(SendResult.UNKNOWN, `${summary(error).slice(0, 500)}\n${note}`.trimEnd());
      throw error;
    }
    await this.#lease.endSend(SendResult.SENT, String(note ?? ""));
    return sent;
  }
}

/** Every message that a job's decisions name, including those that did not fit in it. */
export async function wholeTurn(albums: Albums, claimed: Claimed, retrying: Retrying): Promise<Message[]> {
  const parts = [claimed, ...claimed.restOfTurn];
  const known = new Map(parts.flatMap((part) => part.messages).map((message) => [message.id, message]));
  const named = parts.flatMap((part) => part.decision?.messageIds ?? []);

  const fetchMessage = async (id: string) => {
    try {
      const get = () => albums.getMessage({ id }, { timeoutMs: CALL_TIMEOUT_MS });
      const { message } = await retry(get, { ...retrying, patienceMs: READ_PATIENCE_MS });
      if (message) known.set(id, message);
    } catch (error) {
      // A decision goes on naming a message that has been erased.
      if (!hasCode(error, Code.NotFound)) throw error;
    }
  };
  const missing = named.filter((id) => !known.has(id));
  while (missing.length > 0) await Promise.all(missing.splice(0, PARALLEL_READS).map(fetchMessage));
  return named.flatMap((id) => known.get(id) ?? []);
}
