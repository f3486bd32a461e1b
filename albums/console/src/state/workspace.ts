import { Code } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { CursorExpired, hasCode } from "albumd";
import { type Api, connect } from "../api/client";
import { isOutage } from "../api/errors";
import type { Page } from "../api/reads";
import type { Change } from "../gen/albumd/v1/album_service_pb";
import { losesLatest, updateConversations } from "../model/conversations";
import { messageUpdate, type Update } from "../model/update";
import { LiveList } from "./live-list";
import { ConversationNames } from "./names";
import { Query } from "./query";
import { signOutIfRefused } from "./session";
import { takeTurns, watchInTurns } from "./tabs";

/** Changes are drawn at most this often, however fast they come. */
const DRAW_INTERVAL_MS = 80;
const QUEUE_POLL_MS = 4_000;

/** What every view shares: the one Watch stream, the conversations and the lengths of the queues. */
export class Workspace {
  readonly api: Api;
  readonly connection = signal<"connecting" | "live" | "offline">("connecting");
  /** Rises each time that albumd answers again, after the stream or any call has failed for want of an answer. */
  readonly recoveries = signal(0);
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
  #hasCallGoneUnanswered = false;

  /** `name` is empty unless the token is for all workspaces. */
  constructor(token: string, name: string) {
    this.api = connect(token, name, (error) => {
      signOutIfRefused(token, error);
      this.#hasCallGoneUnanswered ||= isOutage(error);
    });
    this.names = new ConversationNames(this.api);
  }

  /** The consumers in the configuration. */
  get consumers(): string[] {
    return this.counts.data.value?.consumers ?? [];
  }

  /** Keeps all of it current until `stop`. It carries on through outages, and throws if albumd refuses. */
  async run(stop: AbortSignal): Promise<void> {
    const poll = () => document.hidden || void this.#refreshQueues();
    const timer = setInterval(poll, QUEUE_POLL_MS);
    addEventListener("online", poll, { signal: stop });
    takeTurns(stop);
    try {
      while (!stop.aborted) await this.#followFeed(stop);
    } finally {
      clearInterval(timer);
    }
  }

  /** Calls `listener` with the feed's news, until the returned function is called. */
  subscribe(listener: (updates: Update[]) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Lists everything afresh, and follows the feed from there for as long as its cursor is good. */
  async #followFeed(signal: AbortSignal): Promise<void> {
    const onOutage = () => {
      this.connection.value = "offline";
    };
    const cursor = await this.api.retry(() => this.#restart(), { signal, onOutage });
    try {
      for await (const { changes } of watchInTurns(this.api, { cursor, signal, onOutage })) {
        const wasOffline = this.connection.peek() === "offline";
        this.connection.value = "live";
        if (wasOffline) this.#recover();
        this.#collect(changes);
      }
    } catch (error) {
      // A cursor is invalid if it belongs to a database that has been replaced.
      if (!(error instanceof CursorExpired || hasCode(error, Code.InvalidArgument))) throw error;
    }
  }

  #recover(): void {
    this.#hasCallGoneUnanswered = false;
    this.recoveries.value += 1;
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
    void this.#refreshQueues();
    return cursor;
  }

  async #refreshQueues(): Promise<void> {
    this.polls.value += 1;
    this.names.refreshIfOutdated();
    await this.counts.refresh();
    // A connection can be lost and back without the stream noticing.
    if (this.#hasCallGoneUnanswered && !this.counts.error.peek()) this.#recover();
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
