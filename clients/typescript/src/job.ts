import { create } from "@bufbuild/protobuf";
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import {
  type Albums,
  CALL_TIMEOUT_MS,
  hasCode,
  type Queues,
  READ_PATIENCE_MS,
  type Retrying,
  retry,
} from "./calls.js";
import { NotSent, summary } from "./errors.js";
import type { MessageFile } from "./file.js";
import type { Lease } from "./lease.js";
import { makeReply, type ReplyOptions } from "./reply.js";
import {
  type Job as Claimed,
  type Decision,
  type Message,
  type Scope,
  ScopeSchema,
  SendResult,
} from "./v1.js";

const PARALLEL_READS = 16;
const LARGEST_PAGE = 500;
const LONGEST_PAUSE_SECONDS = 30 * 24 * 3600;

export interface SendingOptions {
  /** What is done, for people to read. */
  note?: string;
  /** Sends nothing if the turn is stale in any way. It is the default under `cancelStale`. */
  onlyIfCurrent?: boolean;
}

/** What a job needs of its worker. */
interface Context {
  albums: Albums;
  queues: Queues;
  retrying: Retrying;
  lease: Lease;
  onlyIfCurrent: boolean;
}

/** An album, a single message, or a whole turn of them. */
export class Job {
  /** The id of its first decision. */
  readonly id: string;
  /** It is the same on every attempt, until the turn takes in newer messages. */
  readonly turnId: string;
  readonly attempt: number;
  readonly decisions: Decision[];
  /** The workspace that it is from. */
  readonly workspace: string;
  /** The conversation to reply in. */
  readonly scope: Scope;
  /** The thread to reply in. It is empty if there is none. */
  readonly threadId: string;
  /** The texts and captions of its messages, each on a line of its own. */
  readonly text: string;
  /** It aborts when the lease is lost or the worker gives the job back. Pass it to slow work. */
  readonly signal: AbortSignal;
  readonly #lease: Lease;
  readonly #context: Context;

  constructor(
    context: Context,
    claimed: Claimed,
    /** Every message of the turn, in order. There is at least one. */
    readonly messages: Message[],
    /** The files of those messages, in order, including any that are not ready. */
    readonly files: MessageFile[],
  ) {
    this.#context = context;
    this.#lease = context.lease;
    this.turnId = claimed.turnId;
    this.id = claimed.decision?.id ?? "";
    this.attempt = claimed.attempt;
    this.decisions = [claimed, ...claimed.restOfTurn].flatMap((part) => part.decision ?? []);
    this.workspace = claimed.workspace;
    this.scope = messages[0]?.scope ?? create(ScopeSchema);
    this.threadId = messages.find((message) => message.threadId)?.threadId ?? "";
    this.text = messages.flatMap((message) => message.text || []).join("\n");
    this.signal = context.lease.signal;
  }

  /**
   * It aborts once an answer would be out of date, as when the customer has written again. A handler that ends after
   * that, with no reply, send or `skip`, gives its job back.
   */
  get stale(): AbortSignal {
    this.#lease.watch();
    return this.#lease.stale;
  }

  /** The thread's latest messages outside this turn, oldest first, without deleted ones. */
  async history(limit = 20): Promise<Message[]> {
    const { albums, retrying } = this.#context;
    const own = new Set(this.messages.map((message) => message.id));
    const pageSize = Math.min(Math.ceil(limit) + own.size, LARGEST_PAGE);
    const request = { scope: this.scope, threadId: this.threadId, pageSize, pageToken: "" };
    const found: Message[] = [];
    await this.#lease.confirm();
    while (found.length < limit) {
      const list = () => albums.listMessages(request, { timeoutMs: CALL_TIMEOUT_MS });
      const page = await retry(list, { ...retrying, patienceMs: READ_PATIENCE_MS });
      found.push(...page.messages.filter((message) => !own.has(message.id) && !message.deleted));
      request.pageToken = page.nextPageToken;
      if (!request.pageToken) break;
    }
    // The read may have waited out an outage.
    await this.#lease.confirm();
    return found.slice(0, limit).reverse();
  }

  /**
   * Gives the job's one answer to albumd, which sends it once, even if this worker dies.
   *
   * It throws `TurnStale` if the turn is stale. With `evenIfStale`, it does so only if the conversation is paused or
   * the messages are deleted. After `InvalidReply` or `CannotReply`, the job is still this worker's.
   */
  async reply(text = "", options: ReplyOptions = {}): Promise<void> {
    await this.#lease.reply(() => makeReply(text, options), options.evenIfStale ?? false);
  }

  /** Shows the customer that the bot is typing, until the job is answered or ends. It neither waits nor fails. */
  typing(): void {
    this.#lease.showTyping();
  }

  /** Completes the job with no reply. `reason` is for people to read. */
  async skip(reason: string): Promise<void> {
    await this.#lease.skip(String(reason || "no reason was given"));
  }

  /**
   * Keeps this conversation's later jobs from this consumer, as when a person takes over.
   *
   * The pause begins when this job ends, so the job can still send its own reply. If the job is tried again instead,
   * there is no pause. It replaces any earlier pause, and zero ends one.
   */
  async pause(seconds: number): Promise<void> {
    if (!(seconds >= 0 && seconds <= LONGEST_PAUSE_SECONDS)) {
      throw new RangeError("a pause lasts from 0 seconds to 30 days");
    }
    const request = { scope: this.scope, duration: durationFromMs(Math.round(1000 * seconds)) };
    const pause = () => this.#context.queues.pauseConversation(request, { timeoutMs: CALL_TIMEOUT_MS });
    await this.#lease.pauseWhenDone(pause);
  }

  /**
   * Runs an act that must never repeat, in place of a reply.
   *
   * If the lease is lost, it throws `LeaseLost` and `send` does not run. A `send` that returns completes the job. One
   * that throws `NotSent` has the job tried again. Any other error leaves the send in doubt, so the job goes to a
   * person for review.
   *
   * It throws `TurnStale` if the conversation is paused or the messages are deleted, even without `onlyIfCurrent`.
   */
  async sending<T>(
    send: () => Promise<T>,
    { note = "", onlyIfCurrent = this.#context.onlyIfCurrent }: SendingOptions = {},
  ): Promise<T> {
    await this.#lease.beginSend(onlyIfCurrent);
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
