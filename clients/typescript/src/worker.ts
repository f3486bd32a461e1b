import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { CALL_TIMEOUT_MS, endsWithin, type Queues, retry, type Warn, type Work } from "./calls.js";
import { JobFailed, LeaseLost, summary, TurnStale, withStack } from "./errors.js";
import { type FileSource, MessageFile } from "./file.js";
import { Job, wholeTurn } from "./job.js";
import { Lease } from "./lease.js";
import type { Job as Claimed } from "./v1.js";
import { inWorkspace } from "./workspace.js";

export type Handler = (job: Job) => Promise<unknown>;

export interface WorkOptions {
  /** How many handlers run at once. The default is 8. */
  concurrency?: number;
  /** The seconds that a lease lasts between renewals. The default is 30. */
  lease?: number;
  /** The seconds that handlers get to finish once the worker stops. The default is 25. */
  grace?: number;
  /**
   * When a turn goes stale, aborts `job.signal` and gives the job back, unless its handler has come to `reply` or
   * `sending`. So whatever it did before may be repeated.
   */
  cancelStale?: boolean;
  /** Stops the worker. Without it, SIGINT and SIGTERM do in Node.js. */
  signal?: AbortSignal;
}

const CLAIM_WAIT_MS = 30_000;
const MOST_IN_A_CLAIM = 1000;
/** How long a claim stays open after a stop, since its answer may be on its way. */
const LAST_CLAIM_WAIT_MS = 500;
const LAST_REPORTS_WAIT_MS = 2000;

/** Claims jobs, and runs a handler for each. */
export class Worker {
  readonly #running = new Map<Lease, Promise<void>>();
  readonly #claiming = new AbortController();
  #onFreeSlot = () => {};

  constructor(
    private readonly services: FileSource & { jobs: Work; queues: Queues; warn: Warn },
    private readonly handler: Handler,
    private readonly options: Required<WorkOptions>,
  ) {}

  async run(): Promise<void> {
    const { signal } = this.options;
    let lastClaim: ReturnType<typeof setTimeout> | undefined;
    const onStop = () => {
      lastClaim = setTimeout(() => this.#claiming.abort(), LAST_CLAIM_WAIT_MS);
      this.#onFreeSlot();
    };
    signal.addEventListener("abort", onStop);
    try {
      while (!signal.aborted) await this.#fillSlots();
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      signal.removeEventListener("abort", onStop);
      clearTimeout(lastClaim);
      await this.#finishOrReturnJobs();
    }
  }

  /** It claims only what it can begin at once, so that other workers get the rest. */
  async #fillSlots(): Promise<void> {
    const { jobs, warn } = this.services;
    const { concurrency } = this.options;
    const { signal } = this.#claiming;
    if (this.#running.size >= concurrency) {
      return new Promise((resolve) => {
        this.#onFreeSlot = resolve;
      });
    }
    const leaseMs = Math.round(1000 * this.options.lease);
    const claim = async () => {
      const maxJobs = Math.min(concurrency - this.#running.size, MOST_IN_A_CLAIM);
      const request = { maxJobs, lease: durationFromMs(leaseMs), wait: durationFromMs(CLAIM_WAIT_MS) };
      const response = await jobs.claimJobs(request, { signal, timeoutMs: CLAIM_WAIT_MS + CALL_TIMEOUT_MS });
      for (const claimed of response.jobs) {
        // A reply that names its workspace has its files wait for room only behind that workspace's.
        const service = { ...jobs, ...inWorkspace({ reply: jobs.reply }, claimed.workspace) };
        const lease = new Lease(service, claimed.leaseId, leaseMs, warn);
        lease.keep();
        const work = this.#workOn(claimed, lease).finally(() => {
          lease.close();
          this.#running.delete(lease);
          this.#onFreeSlot();
        });
        this.#running.set(lease, work);
      }
    };
    await retry(claim, { warn, signal });
  }

  async #workOn(claimed: Claimed, lease: Lease): Promise<void> {
    if (this.options.signal.aborted) return lease.giveBack();
    const { download, warn } = this.services;
    const albums = inWorkspace(this.services.albums, claimed.workspace);
    const queues = inWorkspace(this.services.queues, claimed.workspace);
    const { cancelStale } = this.options;
    const retrying = { warn, signal: lease.signal };
    if (cancelStale) lease.cancelWhenStale();
    try {
      const messages = await wholeTurn(albums, claimed, retrying);
      const source = { albums, download, confirmLease: () => lease.confirm() };
      const files = messages.flatMap((message) =>
        message.attachments.map((attachment) => new MessageFile(source, retrying, message, attachment)),
      );
      const context = { albums, queues, retrying, lease, onlyIfCurrent: cancelStale };
      if (messages.length > 0) await this.handler(new Job(context, claimed, messages, files));
      // A handler that forgot to await its reply would otherwise have it cut off.
      await lease.replying;
    } catch (error) {
      // A handler that has been told of a stale turn may stop in any way, with no answer given.
      const isStale = lease.isStaleAndUnanswered || lease.signal.reason instanceof TurnStale;
      if (isStale && !(error instanceof JobFailed)) return lease.giveBack(new TurnStale());
      const isForeseen = error instanceof JobFailed || error instanceof LeaseLost;
      warn(`the job ${claimed.decision?.id} failed: ${isForeseen ? summary(error) : withStack(error)}`);
      return lease.fail(error);
    }
    return lease.isStaleAndUnanswered ? lease.giveBack(new TurnStale()) : lease.complete();
  }

  async #finishOrReturnJobs(): Promise<void> {
    if (await endsWithin(1000 * this.options.grace, Promise.all(this.#running.values()))) return;
    const leases = [...this.#running.keys()];
    const givenBack = Promise.all(leases.map((lease) => lease.giveBack()));
    // If albumd is out of reach, it deals with these jobs when their leases run out.
    if (!(await endsWithin(LAST_REPORTS_WAIT_MS, givenBack))) for (const lease of leases) lease.close();
  }
}
