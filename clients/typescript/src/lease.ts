import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";
import {
  CALL_TIMEOUT_MS,
  hasCode,
  READ_PATIENCE_MS,
  type Retrying,
  reasonOf,
  retry,
  type Warn,
  type Work,
} from "./calls.js";
import { CannotReply, InvalidReply, JobFailed, LeaseLost, summary, TurnStale } from "./errors.js";
import { wellFormed } from "./reply.js";
import { type Reply, SendResult, Staleness } from "./v1.js";

const LONGEST_NOTE = 4000;
const LONGEST_DELAY_SECONDS = 12 * 3600;
/** A handler that takes less than this costs no call for the watch or for typing. */
const QUICK_HANDLER_MS = 200;
const REPLY_TIMEOUT_MS = 30_000;
const REPLY_WITH_FILES_TIMEOUT_MS = 180_000;
/** How long a reply is retried. After that its job fails, which an operator sees. */
const REPLY_PATIENCE_MS = 300_000;
/** How long a renewal vouches for reads. A deleted workspace's name is taken for longer. */
const TRUSTED_FOR_MS = 2000;

/** A report must never fail because of its words. */
function sendable(text: string): string {
  return wellFormed(text.slice(0, 2 * LONGEST_NOTE));
}

function staleBecause(cause: Staleness): TurnStale {
  return new TurnStale(`the turn is stale: ${Staleness[cause] ?? cause}`);
}

/** The calls about one lease. Each is safe to repeat, and is repeated until albumd answers it. */
export class Lease {
  readonly #service: Work;
  readonly #leaseId: string;
  readonly #retrying: Retrying;
  readonly #over = new AbortController();
  readonly #unwanted = new AbortController();
  readonly #stale = new AbortController();
  readonly #lengthMs: number;
  #watch: ReturnType<typeof setTimeout> | undefined;
  #typing: ReturnType<typeof setTimeout> | undefined;
  #pause: (() => Promise<unknown>) | undefined;
  #renewal: ReturnType<typeof setTimeout> | undefined;
  #renewedAt = performance.now();
  #latestReport = Promise.resolve();
  /** Once the job is given back, or a reply, a send or a skip has decided it, there is nothing more to report. */
  #isSettled = false;
  #isSending = false;
  #replying: Promise<void> | undefined;
  /** albumd tells by this number that a repeated call is about an earlier send. */
  #sendNumber = 0;

  constructor(service: Work, leaseId: string, lengthMs: number, warn: Warn) {
    this.#service = service;
    this.#leaseId = leaseId;
    this.#retrying = { warn, signal: this.#over.signal };
    this.#lengthMs = lengthMs;
  }

  /** It aborts when the handler's work is no longer wanted. */
  get signal(): AbortSignal {
    return this.#unwanted.signal;
  }

  get stale(): AbortSignal {
    return this.#stale.signal;
  }

  /** Has `stale` abort as soon as albumd knows that the turn is stale. */
  watch(): void {
    // A lease that has ended is for the renewal to deal with.
    this.#watch ??= setTimeout(() => this.#waitUntilStale().catch(() => {}), QUICK_HANDLER_MS);
  }

  markStale(cause: Staleness): void {
    this.#stale.abort(staleBecause(cause));
  }

  showTyping(): void {
    // The answer does not depend on it, and the other calls report an outage.
    const show = () => this.#service.showTyping({ leaseId: this.#leaseId }, this.#options()).catch(() => {});
    this.#typing ??= setTimeout(show, QUICK_HANDLER_MS);
  }

  #stopBackgroundCalls(): void {
    for (const timer of [this.#renewal, this.#watch, this.#typing]) clearTimeout(timer);
  }

  /** Gives the job back once its turn is stale, unless an answer is under way or has been given. */
  cancelWhenStale(): void {
    this.watch();
    this.stale.addEventListener("abort", () => this.#isUnanswered && this.giveBack(this.stale.reason));
  }

  async #waitUntilStale(): Promise<void> {
    const waitMs = Math.floor(this.#lengthMs / 3);
    const request = {
      leaseId: this.#leaseId,
      lease: durationFromMs(this.#lengthMs),
      wait: durationFromMs(waitMs),
    };
    const wait = () => this.#service.extendLease(request, this.#options(waitMs + CALL_TIMEOUT_MS));
    while (!this.#stale.signal.aborted) {
      const { stale } = await retry(wait, this.#retrying);
      if (stale) this.markStale(stale);
    }
  }

  /** The reply that albumd has not answered yet, if there is one. */
  get replying(): Promise<void> | undefined {
    return this.#replying;
  }

  get isStaleAndUnanswered(): boolean {
    return this.#stale.signal.aborted && !this.#isSettled;
  }

  /** A pause would refuse this job's own answer, so it waits until the job's last report. */
  pauseWhenDone(pause: () => Promise<unknown>): Promise<void> {
    // A job that is no longer this worker's is for another handler to decide on.
    this.signal.throwIfAborted();
    this.#pause = pause;
    if (this.#isSettled) this.#startPause();
    return this.#latestReport;
  }

  #startPause(): void {
    if (this.#pause && !this.signal.aborted) this.#report(this.#pause);
    this.#pause = undefined;
  }

  /** Renews the lease until it is lost or closed. */
  keep(): void {
    const onRenewed = () => this.#over.signal.aborted || this.keep();
    const onEnded = () => {
      // A reply ends the lease too, and only its answer tells that from a loss.
      if (this.#replying) onRenewed();
      else if (!this.#isSettled) this.#unwanted.abort(new LeaseLost("the lease has ended"));
    };
    this.#renewal = setTimeout(() => this.#renew().then(onRenewed, onEnded), this.#lengthMs / 3);
  }

  #renew(patienceMs = Number.POSITIVE_INFINITY): Promise<void> {
    const request = { leaseId: this.#leaseId, lease: durationFromMs(this.#lengthMs) };
    const timeoutMs = Math.min(CALL_TIMEOUT_MS, Math.max(1000, Math.round(this.#lengthMs / 3)));
    const extend = async () => {
      const askedAt = performance.now();
      await this.#service.extendLease(request, this.#options(timeoutMs));
      this.#renewedAt = Math.max(this.#renewedAt, askedAt);
    };
    return retry(extend, { ...this.#retrying, patienceMs });
  }

  /**
   * Throws `LeaseLost` if the lease is lost, since its workspace may have another owner now.
   *
   * It asks albumd unless a renewal is recent. An answered job has no lease left to lose.
   */
  async confirm(): Promise<void> {
    const needsLease = () =>
      !(this.#isSettled || this.#replying || this.#over.signal.aborted || this.signal.aborted);
    const isRecent = performance.now() - this.#renewedAt < Math.min(TRUSTED_FOR_MS, this.#lengthMs);
    if (needsLease() && !isRecent) {
      await this.#renew(READ_PATIENCE_MS).catch((error) => {
        if (!needsLease()) return;
        if (!hasCode(error, Code.FailedPrecondition, Code.NotFound)) throw error;
        this.#unwanted.abort(new LeaseLost("the lease has ended, so nothing is read"));
      });
    }
    this.signal.throwIfAborted();
  }

  #options(timeoutMs = CALL_TIMEOUT_MS) {
    return { timeoutMs, signal: this.#over.signal };
  }

  get #isUnanswered(): boolean {
    return !(this.#isSettled || this.#isSending || this.#replying);
  }

  #requireUnanswered(): void {
    this.signal.throwIfAborted();
    if (!this.#isUnanswered)
      throw new Error("a job has one reply, sending call or skip, and this one has had it");
  }

  protected takenBack(refusal: TurnStale): TurnStale {
    [this.#isSending, this.#isSettled] = [false, true];
    this.#stale.abort(refusal);
    this.#unwanted.abort(refusal);
    return refusal;
  }

  #lost(): unknown {
    this.#unwanted.abort(new LeaseLost("the lease has ended, so nothing was sent"));
    return this.signal.reason;
  }

  reply(make: () => Promise<Reply>, evenIfStale: boolean): Promise<void> {
    this.#requireUnanswered();
    this.#replying = this.#reply(make, evenIfStale).finally(() => {
      this.#replying = undefined;
    });
    return this.#replying;
  }

  async #reply(make: () => Promise<Reply>, evenIfStale: boolean): Promise<void> {
    const request = { leaseId: this.#leaseId, reply: await make(), evenIfStale };
    const timeoutMs = request.reply.files.length > 0 ? REPLY_WITH_FILES_TIMEOUT_MS : REPLY_TIMEOUT_MS;
    const call = () => this.#service.reply(request, this.#options(timeoutMs));
    await this.#latestReport;
    const { stale } = await retry(call, { ...this.#retrying, patienceMs: REPLY_PATIENCE_MS }).catch(
      (error) => {
        if (reasonOf(error) === "CANNOT_REPLY") throw new CannotReply(error.rawMessage);
        if (hasCode(error, Code.InvalidArgument)) throw new InvalidReply(error.rawMessage);
        throw hasCode(error, Code.FailedPrecondition, Code.NotFound) ? this.#lost() : error;
      },
    );
    this.#stopBackgroundCalls();
    if (stale) throw this.takenBack(staleBecause(stale));
    this.#isSettled = true;
    this.#startPause();
    await this.#latestReport;
  }

  async beginSend(onlyIfCurrent: boolean): Promise<void> {
    this.#requireUnanswered();
    const request = { leaseId: this.#leaseId, sendNumber: ++this.#sendNumber, onlyIfCurrent };
    this.#isSending = true;
    try {
      await this.#latestReport;
      await retry(() => this.#service.beginSend(request, this.#options()), this.#retrying);
      this.signal.throwIfAborted();
    } catch (error) {
      if (reasonOf(error) === "STALE")
        throw this.takenBack(new TurnStale(ConnectError.from(error).rawMessage));
      // A try whose answer was lost may have counted, and would then end in a needless review.
      await this.endSend(SendResult.NOT_SENT, "", () => {});
      throw hasCode(error, Code.FailedPrecondition, Code.NotFound) ? this.#lost() : error;
    }
  }

  endSend(result: SendResult, note: string, warn = this.#retrying.warn): Promise<void> {
    this.#isSending = false;
    this.#isSettled ||= result !== SendResult.NOT_SENT;
    if (result !== SendResult.NOT_SENT) this.#startPause();
    const request = { leaseId: this.#leaseId, sendNumber: this.#sendNumber, result, note: sendable(note) };
    return this.#report(() => this.#service.endSend(request, this.#options()), warn);
  }

  skip(reason: string): Promise<void> {
    this.#requireUnanswered();
    this.#isSettled = true;
    this.#startPause();
    const request = { leaseId: this.#leaseId, note: sendable(reason) };
    return this.#report(() => this.#service.completeJob(request, this.#options()));
  }

  /** A handler may swallow `LeaseLost`, or return early on its signal. Its job must not count as answered then. */
  complete(): Promise<void> {
    if (!this.#isUnanswered || this.signal.aborted) return this.#latestReport;
    this.#startPause();
    return this.#report(() => this.#service.completeJob({ leaseId: this.#leaseId }, this.#options()));
  }

  fail(error: unknown): Promise<void> {
    if (this.#isSettled) return this.#latestReport;
    const { giveUp = false, retryAfter } = error instanceof JobFailed ? error.choice : {};
    // A job that is tried again must not wait for its own pause.
    if (giveUp) this.#startPause();
    const seconds = giveUp || !Number.isFinite(retryAfter) ? undefined : retryAfter;
    const request = {
      leaseId: this.#leaseId,
      cause: sendable(summary(error)),
      giveUp,
      retryAfter:
        seconds === undefined
          ? undefined
          : durationFromMs(Math.round(1000 * Math.min(Math.max(seconds, 0), LONGEST_DELAY_SECONDS))),
    };
    return this.#report(() => this.#service.failJob(request, this.#options()));
  }

  /** Gives the job back with no attempt spent, though its handler may still run. A send that is under way then goes to review. */
  giveBack(why = new LeaseLost("the worker stopped")): Promise<void> {
    clearTimeout(this.#renewal);
    this.#unwanted.abort(why);
    this.#pause = undefined;
    if (this.#isSettled) return this.#latestReport;
    this.#isSettled = true;
    const request = { leaseId: this.#leaseId, cause: why instanceof TurnStale ? "" : why.message };
    return this.#report(() => this.#service.returnJob(request, this.#options()));
  }

  /** Ends the renewal, and any report that albumd has not answered. */
  close(): void {
    this.#stopBackgroundCalls();
    this.#over.abort();
  }

  /** Reports go out in order. */
  #report(call: () => Promise<unknown>, warn = this.#retrying.warn): Promise<void> {
    this.#latestReport = this.#latestReport.then(async () => {
      try {
        await retry(call, this.#retrying);
      } catch (error) {
        if (!this.#over.signal.aborted)
          warn(`a call about the lease ${this.#leaseId} was refused: ${summary(error)}`);
      }
    });
    return this.#latestReport;
  }
}
