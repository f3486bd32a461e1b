import { Code } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { hasCode } from "albumd";
import type { WorkspaceState } from "albumd/v1";
import { type Api, connect } from "../api/client";
import { explain, isOutage } from "../api/errors";
import { CheckOrder } from "../model/check-order";
import {
  type Health,
  healthOf,
  healthOfState,
  UNCHECKED,
  type WorkspaceRow,
  withoutFigures,
} from "../model/health";
import { signOutIfRefused } from "./session";
import { sleep } from "./sleep";

/** This leaves the browser some of its six connections. */
const PARALLEL_READS = 4;
const RELIST_MS = 30_000;
const DRAW_INTERVAL_MS = 250;

/** Every workspace with its health, for an operator. */
export class WorkspaceList {
  /** By name. It is absent until the first page has come. */
  readonly rows = signal<readonly WorkspaceRow[] | undefined>(undefined);
  readonly isOffline = signal(false);
  readonly order = new CheckOrder();
  /** What the operator has narrowed it to, which outlasts a visit to one workspace. */
  readonly query = signal("");
  readonly showsOnlyTrouble = signal(false);

  readonly #api: Api;
  #rows = new Map<string, WorkspaceRow>();
  #isDrawDue = false;

  constructor(token: string) {
    this.#api = connect(token, "", (error) => signOutIfRefused(token, error));
  }

  /** Keeps it current until `stop`. It carries on through outages, and throws if albumd refuses. */
  async run(stop: AbortSignal): Promise<void> {
    const repeat = async (step: () => Promise<void>) => {
      while (!stop.aborted) await (document.hidden ? sleep(DRAW_INTERVAL_MS) : step());
    };
    const readers = Array.from({ length: PARALLEL_READS }, () => repeat(() => this.#checkNext(stop)));
    await Promise.all([repeat(() => this.#list(stop).then(() => sleep(RELIST_MS))), ...readers]);
  }

  async #list(signal: AbortSignal): Promise<void> {
    const isFirst = this.#rows.size === 0;
    const states = new Map<string, WorkspaceState>();
    let pageToken = "";
    do {
      const read = () => this.#api.admin.listWorkspaces({ pageToken, pageSize: 500 }, { signal });
      const page = await this.#answerOf(read, signal);
      for (const { name, state } of page.workspaces) states.set(name, state);
      pageToken = page.nextPageToken;
      // The first list shows page by page. A later one must not make the rows after its first page vanish.
      if (isFirst || !pageToken) this.#show([...states]);
    } while (pageToken);
  }

  #show(listed: [name: string, state: WorkspaceState][]): void {
    const rowOf = (key: string, state: WorkspaceState): WorkspaceRow => {
      const health = healthOfState(state);
      return health ? { key, health } : (this.#rows.get(key) ?? { key, health: UNCHECKED });
    };
    this.#rows = new Map(listed.map(([name, state]) => [name, rowOf(name, state)]));
    this.order.setNames(listed.flatMap(([name, state]) => (healthOfState(state) ? [] : name)));
    this.#drawSoon();
  }

  async #checkNext(signal: AbortSignal): Promise<void> {
    const key = this.order.take(performance.now());
    if (key === undefined) return sleep(DRAW_INTERVAL_MS);
    try {
      const health = await this.#answerOf(() => this.#healthOf(key, signal), signal);
      if (this.#rows.has(key)) this.#rows.set(key, { key, health });
      this.#drawSoon();
    } catch (error) {
      this.order.giveBack(key);
      throw error;
    }
  }

  /** One workspace's trouble must not hide how the others are, so it counts as that workspace's fault. */
  async #healthOf(name: string, signal: AbortSignal): Promise<Health> {
    try {
      return healthOf(
        await this.#api.status.getStatus({}, { headers: { "albumd-workspace": name }, signal }),
      );
    } catch (error) {
      if (hasCode(error, Code.FailedPrecondition)) return withoutFigures("fault", error.rawMessage);
      if (hasCode(error, Code.NotFound))
        return withoutFigures(
          "fault",
          "It is not served. It has just been deleted, or its settings are invalid and the log names the key.",
        );
      if (signal.aborted || (isOutage(error) && !hasCode(error, Code.DeadlineExceeded))) throw error;
      return withoutFigures("fault", `Its status cannot be read. ${explain(error)}`);
    }
  }

  async #answerOf<T>(call: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const onOutage = () => {
      this.isOffline.value = true;
    };
    const answer = await this.#api.retry(call, { signal, onOutage });
    this.isOffline.value = false;
    return answer;
  }

  #drawSoon(): void {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    setTimeout(() => {
      this.#isDrawDue = false;
      this.rows.value = [...this.#rows.values()];
    }, DRAW_INTERVAL_MS);
  }
}
