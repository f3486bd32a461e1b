import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";
import { CALL_TIMEOUT_MS, hasCode, type Retrying, reasonOf, retry, type Warn, type Work } from "./calls.js";
import { JobFailed, LeaseLost, summary, TurnStale } from "./errors.js";
import { SendResult, Staleness } from "./v1.js";

const LONGEST_NOTE = 4000;
const LONGEST_DELAY_SECONDS = 12 * 3600;
/** A handler that takes less than this costs no call for the watch. */
const FIRST_WATCH_DELAY_MS = 200;

/** A report must never fail because of its words, so they are cut, and half a surrogate pair is replaced. */
function sendable(text: string): string {
  return text.slice(0, 2 * LONGEST_NOTE).replace(/\p{Surrogate}/gu, "\ufffd");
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
  #pause: (() => Promise<unknown>) | undefined;
  #renewal: ReturnType<typeof setTimeout> | undefined;
  #latestReport = Promise.resolve();
  /** Once the job is given back, or a send has completed it or put it in review, there is nothing more to report. */
  #isSettled = false;
  #isSending = false;
  /** albumd tells by this number that a repeated call is about an earlier send. */
  #sendNumber = 0;

  /** It renews itself until it is lost or closed. */
  constructor(service: Work, leaseId: string, lengthMs: number, warn: Warn) {
    this.#service = service;
    this.#leaseId = leaseId;
    this.#retrying = { warn, signal: this.#over.signal };
    this.#lengthMs = lengthMs;
    this.#renewLater(lengthMs);
  }

  /** It aborts when the handler's work is no longer wanted. */
  get signal(): AbortSignal {
    return this.#unwanted.signal;
  }

  /** It aborts as soon as albumd knows that the turn is stale. */
  watch(): AbortSignal {
    // A lease that has ended is for the renewal to deal with.
    this.#watch ??= setTimeout(() => this.#waitUntilStale().catch(() => {}), FIRST_WATCH_DELAY_MS);
    return this.#stale.signal;
  }

  /** Gives the job back once its turn is stale, unless a send is under way or has been made. */
  cancelWhenStale(): void {
    const stale = this.watch();
    stale.addEventListener("abort", () => this.#isSending || this.#isSettled || this.giveBack(stale.reason));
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
      if (stale) this.#stale.abort(new TurnStale(`the turn is stale: ${Staleness[stale]}`));
    }
  }

  get isStaleAndUnanswered(): boolean {
    return this.#stale.signal.aborted && !this.#isSettled;
  }

  /** A pause would refuse this job's own send, so it waits until the job's last report. */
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

  #renewLater(lengthMs: number): void {
    const request = { leaseId: this.#leaseId, lease: durationFromMs(lengthMs) };
    const timeoutMs = Math.min(CALL_TIMEOUT_MS, Math.max(1000, Math.round(lengthMs / 3)));
    const renew = () =>
      retry(() => this.#service.extendLease(request, this.#options(timeoutMs)), this.#retrying);
    const onRenewed = () => this.#over.signal.aborted || this.#renewLater(lengthMs);
    const onLost = () => this.#isSettled || this.#unwanted.abort(new LeaseLost("the lease has ended"));
    this.#renewal = setTimeout(() => renew().then(onRenewed, onLost), lengthMs / 3);
  }

  #options(timeoutMs = CALL_TIMEOUT_MS) {
    return { timeoutMs, signal: this.#over.signal };
  }

  async beginSend(onlyIfCurrent: boolean): Promise<void> {
    this.signal.throwIfAborted();
    if (this.#isSettled || this.#isSending) {
      throw new Error("a job has one send: put all of its replies in one sending block");
    }
    const request = { leaseId: this.#leaseId, sendNumber: ++this.#sendNumber, onlyIfCurrent };
    this.#isSending = true;
    try {
      await this.#latestReport;
      await retry(() => this.#service.beginSend(request, this.#options()), this.#retrying);
      this.signal.throwIfAborted();
    } catch (error) {
      if (reasonOf(error) === "STALE") {
        const refusal = new TurnStale(ConnectError.from(error).rawMessage);
        [this.#isSending, this.#isSettled] = [false, true];
        this.#stale.abort(refusal);
        this.#unwanted.abort(refusal);
        throw refusal;
      }
      // A try whose answer was lost may have counted, and would then end in a needless review.
      await this.endSend(SendResult.NOT_SENT, "", () => {});
      const isLost = hasCode(error, Code.FailedPrecondition, Code.NotFound);
      if (isLost) this.#unwanted.abort(new LeaseLost("the lease has ended, so nothing was sent"));
      throw isLost ? this.signal.reason : error;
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
    this.signal.throwIfAborted();
    if (this.#isSettled || this.#isSending) {
      throw new Error("a job cannot be skipped once it has been sent or skipped");
    }
    this.#isSettled = true;
    this.#startPause();
    const request = { leaseId: this.#leaseId, note: sendable(reason) };
    return this.#report(() => this.#service.completeJob(request, this.#options()));
  }

  /** A handler may swallow what `sending` throws, or return early on its signal. Its job must not count as answered then. */
  complete(): Promise<void> {
    if (this.#isSettled || this.#isSending || this.signal.aborted) return this.#latestReport;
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
    clearTimeout(this.#renewal);
    clearTimeout(this.#watch);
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
