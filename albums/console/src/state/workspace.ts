import { signal } from "@preact/signals";
import type { Api } from "../api/client";
import { type Connection, followFeed } from "../api/feed";
import { conversationsPage, firstDeadJobs, firstOpenReviews } from "../api/reads";
import type { Change } from "../gen/albumd/v1/album_service_pb";
import { losesLatest, updateConversations } from "../model/conversations";
import type { Update } from "../model/update";
import { LiveList } from "./live-list";
import { Queue } from "./queue";
import { isForemost, takeTurns } from "./tabs";

/** Changes are drawn at most this often, however fast they come. */
const DRAW_INTERVAL_MS = 80;
const QUEUE_POLL_MS = 4_000;

/** What every view shares: the one Watch stream, the conversations and the two queues. */
export class Workspace {
  readonly connection = signal<Connection>("connecting");
  /** Rises each time the feed starts afresh. What is read after that misses no change; at 0, wait. */
  readonly epoch = signal(0);
  /** Rises every few seconds. Jobs and reviews are not in the feed, so whoever shows them reads again then. */
  readonly polls = signal(0);
  /** Whether the token may change reviews and jobs. */
  readonly mayAct = signal(false);
  readonly conversations = new LiveList((token) => conversationsPage(this.api, token), updateConversations);
  readonly reviews = new Queue((pageCount) => firstOpenReviews(this.api, pageCount));
  readonly deadJobs = new Queue((pageCount) => firstDeadJobs(this.api, pageCount));
  readonly #listeners = new Set<(updates: Update[]) => void>();
  #undrawn: Update[] = [];

  constructor(readonly api: Api) {}

  /** Keeps all of it current until `stop`, or until albumd refuses the token. */
  async run(stop: AbortSignal): Promise<"stopped" | "refused"> {
    const poll = setInterval(() => document.hidden || this.#refreshQueues(), QUEUE_POLL_MS);
    takeTurns(stop);
    const ending = await followFeed(
      {
        restart: () => this.#restart(),
        watch: (cursor, signal) => this.api.albums.watch({ cursor }, { signal, timeoutMs: 0 }),
        onChanges: (changes) => this.#collect(changes),
        mustShare: () => !isForemost(),
        onConnection: (connection) => {
          this.connection.value = connection;
        },
      },
      stop,
    );
    clearInterval(poll);
    return ending;
  }

  /** Calls `listener` with the feed's news, until the returned function is called. */
  subscribe(listener: (updates: Update[]) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async #restart(): Promise<string> {
    const [{ cursor }, { workQueues }] = await Promise.all([
      this.api.albums.listConversations({ pageSize: 1 }),
      this.api.albums.getAccess({}),
    ]);
    this.mayAct.value = workQueues;
    this.epoch.value += 1;
    void this.conversations.reload();
    this.#refreshQueues();
    return cursor;
  }

  #refreshQueues(): void {
    this.polls.value += 1;
    void this.reviews.front.refresh();
    void this.deadJobs.front.refresh();
  }

  #collect(changes: Change[]): void {
    if (changes.length === 0) return;
    if (this.#undrawn.length === 0) setTimeout(() => this.#publish(), DRAW_INTERVAL_MS);
    for (const change of changes) this.#undrawn.push(change.subject);
  }

  #publish(): void {
    const updates = this.#undrawn;
    this.#undrawn = [];
    const mustRelist = losesLatest(this.conversations.items.peek(), updates);
    this.conversations.apply(updates);
    if (mustRelist) void this.conversations.reload();
    for (const listener of this.#listeners) listener(updates);
  }
}
