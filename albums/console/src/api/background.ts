// What a person needs to see before they act on a review or a dead job.
import type { Album, Decision, JobStatus, Message, Scope } from "albumd/v1";
import type { Api } from "./client";
import { decisionsOn, turnOf } from "./queues";
import { unlessRemoved } from "./reads";

export interface Subject {
  scope: Scope | undefined;
  decision: Decision | undefined;
  albumId: string;
  /** Whose turn it is about. It is empty for a late arrival or a flagged album. */
  consumer: string;
  /** It is about every message of its album, and not only those of its decision. */
  isWholeAlbum?: boolean;
}

export interface Background {
  /** The customer's other ids, among which may be a phone number. */
  otherIds: string[];
  album: Album | undefined;
  /** One for each turn: the consumer's own, or else all that came of the album or the message. */
  jobs: JobStatus[];
  messageIds: string[];
  /** The first of those. */
  messages: Message[];
  hasMore: boolean;
}

export async function readBackground(api: Api, subject: Subject, mostMessages: number): Promise<Background> {
  const { scope, decision, albumId, consumer, isWholeAlbum } = subject;
  const [{ conversations }, found, jobs] = await Promise.all([
    api.albums.listConversations({ scope, pageSize: 1 }),
    albumId ? unlessRemoved(api.albums.getAlbum({ key: { case: "id", value: albumId } })) : undefined,
    jobsOf(api, subject),
  ]);
  const children = found?.album?.messages ?? [];
  const decisions = consumer && jobs.length > 0 ? jobs.map((job) => job.decision) : [decision];
  const messageIds = isWholeAlbum
    ? children.map(({ id }) => id)
    : decisions.flatMap((one) => one?.messageIds ?? []);
  const read = async (id: string) =>
    children.find((child) => child.id === id) ??
    (await unlessRemoved(api.albums.getMessage({ id })))?.message ??
    [];
  const messages = (await Promise.all(messageIds.slice(0, mostMessages).map(read))).flat();
  return {
    otherIds: conversations[0]?.otherIds ?? [],
    album: found?.album,
    jobs: oneForEachTurn(jobs),
    messageIds,
    messages,
    hasMore: messageIds.length > mostMessages,
  };
}

/** A background's `jobs` alone. */
export async function readJobs(api: Api, subject: Subject): Promise<JobStatus[]> {
  return oneForEachTurn(await jobsOf(api, subject));
}

function oneForEachTurn(jobs: JobStatus[]): JobStatus[] {
  return [
    ...new Map(jobs.map((job) => [`${job.turn?.id ?? job.decision?.id} ${job.consumer}`, job])).values(),
  ];
}

async function jobsOf(api: Api, { decision, albumId, consumer }: Subject): Promise<JobStatus[]> {
  if (consumer && decision) return turnOf(api, decision.id, consumer);
  const value = albumId || decision?.messageIds[0];
  const statuses = value ? await decisionsOn(api, { case: albumId ? "albumId" : "messageId", value }) : [];
  return statuses.flatMap(({ decision, jobs }) => jobs.map((job) => ({ ...job, decision })));
}
