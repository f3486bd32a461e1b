import { signal } from "@preact/signals";
import type { Api } from "../api/client";
import { type Connection, followFeed } from "../api/feed";
import type { Page } from "../api/reads";
import type { Change } from "../gen/albumd/v1/album_service_pb";
import { losesLatest, updateConversations } from "../model/conversations";
import { messageUpdate, type Update } from "../model/update";
import { LiveList } from "./live-list";
import { ConversationNames } from "./names";
import { Query } from "./query";
import { isForemost, takeTurns } from "./tabs";

/** Changes are drawn at most this often, however fast they come. */
const DRAW_INTERVAL_MS = 80;
const QUEUE_POLL_MS = 4_000;

/** What every view shares: the one Watch stream, the conversations and the lengths of the queues. */
export class Workspace {
  readonly connection = signal<Connection>("connecting");
  /** Rises each time the feed starts afresh. What is read after that misses no change; at 0, wait. */
  readonly epoch = signal(0);
  /** Rises every few seconds. Jobs and reviews are not in the feed, so whoever shows them reads again then. */
  readonly polls = signal(0);
  /** Whether the token may change reviews and jobs. */
  readonly mayAct = signal(false);
  /** Whether the token has no scope, which the status needs. */
  readonly seesEverything = signal(false);
  readonly conversations = new LiveList((token) => this.#conversationsPage(token), updateConversations);
  readonly names: ConversationNames;
  readonly counts = new Query(async () => {
    const { queues } = this.api;
    const [reviews, deadJobs] = await Promise.all([queues.countReviews({}), queues.countDeadJobs({})]);
    const { counts, consumers, countedAt: reviewsCountedAt } = reviews;
    return { reviews: counts, reviewsCountedAt, deadJobs: deadJobs.counts, consumers };
  });

  readonly #listeners = new Set<(updates: Update[]) => void>();
  #undrawn: Update[] = [];

  constructor(readonly api: Api) {
    this.names = new ConversationNames(api);
  }

  /** The consumers in the configuration. */
  get consumers(): string[] {
    return this.counts.data.value?.consumers ?? [];
  }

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
    const [{ cursor }, { workQueues, scope }] = await Promise.all([
      this.api.albums.listConversations({ pageSize: 1 }),
      this.api.albums.getAccess({}),
    ]);
    this.mayAct.value = workQueues;
    this.seesEverything.value = !(scope?.provider || scope?.accountId || scope?.conversationId);
    this.epoch.value += 1;
    void this.conversations.reload();
    this.#refreshQueues();
    return cursor;
  }

  #refreshQueues(): void {
    this.polls.value += 1;
    this.names.refreshIfOutdated();
    void this.counts.refresh();
  }

  async #conversationsPage(pageToken: string): Promise<Page> {
    const pageSize = pageToken ? 200 : 30;
    const { conversations, nextPageToken } = await this.api.albums.listConversations({ pageToken, pageSize });
    for (const conversation of conversations) this.names.learn(conversation);
    const latest = conversations.flatMap(({ latestMessage }) => latestMessage ?? []);
    return { updates: latest.map(messageUpdate), nextPageToken };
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
    this.names.apply(updates);
    this.conversations.apply(updates);
    if (mustRelist) void this.conversations.reload();
    for (const listener of this.#listeners) listener(updates);
  }
}
