import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import { CALL_TIMEOUT_MS, hasCode, type Retrying, retry, type Warn, type Work } from "./calls.js";
import { JobFailed, LeaseLost, summary } from "./errors.js";
import { SendResult } from "./v1.js";

const LONGEST_NOTE = 4000;
const LONGEST_DELAY_SECONDS = 12 * 3600;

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
    this.#renewLater(lengthMs);
  }

  /** It aborts when the handler's work is no longer wanted. */
  get signal(): AbortSignal {
    return this.#unwanted.signal;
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

  async beginSend(): Promise<void> {
    this.signal.throwIfAborted();
    if (this.#isSettled || this.#isSending) {
      throw new Error("a job has one send: put all of its replies in one sending block");
    }
    const request = { leaseId: this.#leaseId, sendNumber: ++this.#sendNumber };
    this.#isSending = true;
    try {
      await this.#latestReport;
      await retry(() => this.#service.beginSend(request, this.#options()), this.#retrying);
      this.signal.throwIfAborted();
    } catch (error) {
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
    const request = { leaseId: this.#leaseId, sendNumber: this.#sendNumber, result, note: sendable(note) };
    return this.#report(() => this.#service.endSend(request, this.#options()), warn);
  }

  /** A handler may swallow what `sending` throws, or return early on its signal. Its job must not count as answered then. */
  complete(): Promise<void> {
    if (this.#isSettled || this.#isSending || this.signal.aborted) return this.#latestReport;
    return this.#report(() => this.#service.completeJob({ leaseId: this.#leaseId }, this.#options()));
  }

  fail(error: unknown): Promise<void> {
    if (this.#isSettled) return this.#latestReport;
    const { giveUp = false, retryAfter } = error instanceof JobFailed ? error.choice : {};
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
  giveBack(): Promise<void> {
    clearTimeout(this.#renewal);
    this.#unwanted.abort(new LeaseLost("the worker stopped"));
    if (this.#isSettled) return this.#latestReport;
    this.#isSettled = true;
    const request = { leaseId: this.#leaseId, cause: "the worker stopped" };
    return this.#report(() => this.#service.returnJob(request, this.#options()));
  }

  /** Ends the renewal, and any report that albumd has not answered. */
  close(): void {
    clearTimeout(this.#renewal);
    this.#over.abort();
  }

  /** Reports go out in order. */
  #report(call: () => Promise<unknown>, warn = this.#retrying.warn): Promise<void> {
    this.#latestReport = this.#latestReport.then(async () => {
      try {
        await retry(call, this.#retrying);
      } catch (error) {
        if (!this.#over.signal.aborted) warn(`the lease ${this.#leaseId} has ended: ${summary(error)}`);
      }
    });
    return this.#latestReport;
  }
}
