// The reads that take more than one call, or whose answer needs reshaping.
import { Code } from "@connectrpc/connect";
import type { Album, Decision, Message, Scope } from "../gen/albumd/v1/album_pb";
import {
  type JobFilter,
  JobState,
  type JobStatus,
  type Resolution,
  type Review,
} from "../gen/albumd/v1/queue_service_pb";
import { albumUpdate, messageUpdate, type Update } from "../model/update";
import type { Api } from "./client";
import { hasCode } from "./errors";

/** One page of a list, in the same terms as the change feed, so that one reducer takes both. */
export interface Page {
  updates: Update[];
  nextPageToken: string;
}

export async function conversationsPage(api: Api, pageToken: string): Promise<Page> {
  const { conversations, nextPageToken } = await api.albums.listConversations({ pageToken, pageSize: 200 });
  const latest = conversations.flatMap(({ latestMessage }) => latestMessage ?? []);
  return { updates: latest.map(messageUpdate), nextPageToken };
}

/** The next messages by time, with the whole album in place of each child. */
export async function timelinePage(api: Api, scope: Scope | undefined, pageToken: string): Promise<Page> {
  const { messages, nextPageToken } = await api.albums.listMessages({ scope, pageToken, pageSize: 100 });
  const standalone = messages.filter((message) => !message.albumId);
  const albumIds = new Set(messages.flatMap((message) => message.albumId || []));
  const albums = await Promise.all([...albumIds].map((id) => albumIfPresent(api, id)));
  return { updates: [...standalone.map(messageUpdate), ...albums.flat().map(albumUpdate)], nextPageToken };
}

async function albumIfPresent(api: Api, id: string): Promise<Album[]> {
  const found = await unlessRemoved(api.albums.getAlbum({ key: { case: "id", value: id } }));
  return found?.album ? [found.album] : [];
}

async function unlessRemoved<T>(read: Promise<T>): Promise<T | undefined> {
  try {
    return await read;
  } catch (error) {
    if (hasCode(error, Code.NotFound)) return undefined;
    throw error;
  }
}

export interface AlbumRecord {
  album: Album;
  /** Every child, where `album.messages` stops at 100. */
  children: Message[];
  decisions: Decision[];
}

export async function albumRecord(api: Api, id: string): Promise<AlbumRecord> {
  const key = { case: "id", value: id } as const;
  let { album, decisions, moreDecisions } = await api.albums.getAlbum({ key });
  while (moreDecisions) {
    const next = await api.albums.getAlbum({ key, skipDecisions: decisions.length });
    decisions = [...decisions, ...next.decisions];
    ({ album, moreDecisions } = next);
  }
  if (!album) throw new Error("GetAlbum gave no album");
  const hasAll = album.messages.length >= album.messageCount;
  return { album, decisions, children: hasAll ? album.messages : await allChildren(api, id) };
}

async function allChildren(api: Api, albumId: string): Promise<Message[]> {
  // By id, since a child that joins between two pages can push another onto both.
  const children = new Map<string, Message>();
  let pageToken = "";
  do {
    const page = await api.albums.listMessages({ albumId, pageToken, pageSize: 500 });
    for (const child of page.messages) children.set(child.id, child);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return [...children.values()];
}

/** Up to `limit` of the messages that a review or a job is about: its decision's, else its album's. */
export async function sampleMessages(
  api: Api,
  { decision, albumId }: { decision: Decision | undefined; albumId: string },
  limit: number,
): Promise<Message[]> {
  if (!decision) {
    const page = await unlessRemoved(api.albums.listMessages({ albumId, pageSize: limit }));
    return page?.messages ?? [];
  }
  const reads = decision.messageIds.slice(0, limit).map((id) => unlessRemoved(api.albums.getMessage({ id })));
  return (await Promise.all(reads)).flatMap((found) => found?.message ?? []);
}

/** Every job for one album, message or decision. */
export async function jobsFor(api: Api, subject: JobFilter["subject"], consumer = ""): Promise<JobStatus[]> {
  const read = (pageToken: string) => api.queues.findJobs({ filter: { subject, consumer }, pageToken });
  const found = await unlessRemoved(firstPages(Infinity, read));
  return found?.pages.flatMap((page) => page.jobs) ?? [];
}

/** How a review that has left the queue was closed. It has no resolution if it was erased. */
export async function resolutionOf(
  api: Api,
  { id, scope, cause, createdAt }: Review,
): Promise<Resolution | undefined> {
  const time = { since: createdAt, until: { seconds: (createdAt?.seconds ?? 0n) + 1n } };
  const { pages } = await firstPages(Infinity, (pageToken) =>
    api.queues.findReviews({ filter: { scope, cause, time }, resolved: true, pageToken }),
  );
  return pages.flatMap((page) => page.reviews).find((review) => review.id === id)?.resolution;
}

/** The front of a queue. */
export interface QueueFront<T> {
  items: T[];
  hasMore: boolean;
}

export interface ReviewsFront extends QueueFront<Review> {
  consumers: string[];
}

const QUEUE_PAGE_SIZE = 25;

export async function firstOpenReviews(api: Api, pageCount: number): Promise<ReviewsFront> {
  const { pages, hasMore } = await firstPages(pageCount, (pageToken) =>
    api.queues.listReviews({ pageToken, pageSize: QUEUE_PAGE_SIZE }),
  );
  return { items: pages.flatMap((page) => page.reviews), consumers: pages[0]?.consumers ?? [], hasMore };
}

export async function lastResolvedReviews(api: Api, pageCount: number): Promise<QueueFront<Review>> {
  const { pages, hasMore } = await firstPages(pageCount, (pageToken) =>
    api.queues.findReviews({ resolved: true, newestFirst: true, pageToken, pageSize: QUEUE_PAGE_SIZE }),
  );
  return { items: pages.flatMap((page) => page.reviews), hasMore };
}

export async function firstDeadJobs(api: Api, pageCount: number): Promise<QueueFront<JobStatus>> {
  const { pages, hasMore } = await firstPages(pageCount, (pageToken) =>
    api.queues.listJobs({ state: JobState.DEAD, pageToken, pageSize: QUEUE_PAGE_SIZE }),
  );
  return { items: pages.flatMap((page) => page.jobs), hasMore };
}

async function firstPages<P extends { nextPageToken: string }>(
  count: number,
  read: (pageToken: string) => Promise<P>,
) {
  const pages: P[] = [];
  let pageToken = "";
  do {
    const page = await read(pageToken);
    pages.push(page);
    pageToken = page.nextPageToken;
  } while (pageToken && pages.length < count);
  return { pages, hasMore: pageToken !== "" };
}
