// Reading and changing jobs and reviews, where that takes more than one call.
import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  type DecisionStatus,
  type FindDecisionsRequest,
  type JobFilterSchema,
  JobState,
  type JobStatus,
  type Resolution,
  type ResolveDeadJobsRequestSchema,
  type ResolveReviewsRequestSchema,
  type Review,
  type ReviewFilterSchema,
} from "albumd/v1";
import type { ResolvedReviews } from "../model/bulk-report";
import { type DeadTurn, deadTurns } from "../model/jobs";
import type { Api } from "./client";
import { unlessRemoved } from "./reads";

export type JobFilter = MessageInitShape<typeof JobFilterSchema>;
export type ReviewFilter = MessageInitShape<typeof ReviewFilterSchema>;

/** The front of a queue. */
export interface QueueFront<T> {
  items: T[];
  hasMore: boolean;
}

/** Reads pages until it has `count` items. A filter can leave a page short, or even empty. */
async function firstItems<P extends { nextPageToken: string }, T>(
  count: number,
  read: (pageToken: string) => Promise<P>,
  itemsOf: (page: P) => T[],
): Promise<QueueFront<T>> {
  const items: T[] = [];
  let pageToken = "";
  do {
    const page = await read(pageToken);
    items.push(...itemsOf(page));
    pageToken = page.nextPageToken;
  } while (pageToken && items.length < count);
  return { items: items.slice(0, count), hasMore: pageToken !== "" || items.length > count };
}

export async function decisionsOn(
  api: Api,
  subject: FindDecisionsRequest["subject"],
): Promise<DecisionStatus[]> {
  const read = (pageToken: string) => api.queues.findDecisions({ subject, pageToken });
  return (await unlessRemoved(firstItems(Infinity, read, (page) => page.decisions)))?.items ?? [];
}

/** The jobs of the consumer's turn that has this decision, in order. */
export async function turnOf(api: Api, decisionId: string, consumer: string): Promise<JobStatus[]> {
  const filter = { subject: { case: "decisionId", value: decisionId }, consumer } as const;
  const read = (pageToken: string) => api.queues.findJobs({ filter, wholeTurns: true, pageToken });
  return (await unlessRemoved(firstItems(Infinity, read, (page) => page.jobs)))?.items ?? [];
}

/** How a review that has left the queue was closed. It has no resolution if it was erased. */
export async function resolutionOf(api: Api, { id }: Review): Promise<Resolution | undefined> {
  return (await api.queues.findReviews({ filter: { ids: [id] }, resolved: true })).reviews[0]?.resolution;
}

/** Open reviews come oldest first, and resolved ones begin with the one that was resolved last. */
export function firstReviews(api: Api, filter: ReviewFilter, resolved: boolean, count: number) {
  const read = (pageToken: string) =>
    api.queues.findReviews({
      filter,
      resolved,
      newestFirst: resolved,
      byResolution: resolved,
      pageToken,
      pageSize: count,
    });
  return firstItems(count, read, (page) => page.reviews);
}

export async function firstDeadTurns(
  api: Api,
  filter: JobFilter,
  count: number,
): Promise<QueueFront<DeadTurn>> {
  const pageSize = filter.errorContains ? 500 : count;
  const read = (pageToken: string) =>
    api.queues.findJobs({ filter, state: JobState.DEAD, pageToken, pageSize });
  const { items, hasMore } = await firstItems(count, read, (page) => page.jobs);
  return { items: deadTurns(items), hasMore };
}

/** A change to one job of a turn changes them all. */
export function filterForTurn({ first: { decision, consumer } }: DeadTurn): JobFilter {
  return { subject: { case: "decisionId", value: decision?.id ?? "" }, consumer };
}

/** Gives how many jobs it changed. */
export async function resolveDeadJobs(
  api: Api,
  filters: JobFilter[],
  { action, note, exceptJobs }: MessageInitShape<typeof ResolveDeadJobsRequestSchema>,
): Promise<number> {
  let resolved = 0;
  for (const filter of filters) {
    const change = (pageToken: string) =>
      api.queues.resolveDeadJobs({ filter, action, note, exceptJobs, pageToken });
    for (const count of (await firstItems(Infinity, change, (page) => [page.resolved])).items)
      resolved += count;
  }
  return resolved;
}

const MOST_IDS_IN_A_FILTER = 100;

export function filtersFor(reviews: Review[]): ReviewFilter[] {
  const ids = reviews.map(({ id }) => id);
  const length = Math.ceil(ids.length / MOST_IDS_IN_A_FILTER);
  return Array.from({ length }, () => ({ ids: ids.splice(0, MOST_IDS_IN_A_FILTER) }));
}

export async function resolveReviews(
  api: Api,
  filters: ReviewFilter[],
  { action, note, consumer, exceptIds }: MessageInitShape<typeof ResolveReviewsRequestSchema>,
): Promise<ResolvedReviews> {
  const result: ResolvedReviews = { resolved: 0, skipped: [] };
  for (const filter of filters) {
    const change = (pageToken: string) =>
      api.queues.resolveReviews({ filter, action, note, consumer, exceptIds, pageToken });
    for (const { resolved, skipped } of (await firstItems(Infinity, change, (page) => [page])).items) {
      result.resolved += resolved;
      result.skipped.push(...skipped);
    }
  }
  return result;
}
