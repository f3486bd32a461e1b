// What a change to reviews or jobs did, in plain words.
import type { SkippedReview } from "albumd/v1";
import { plural } from "./wording";

const OBSTACLES = new Map([
  ["JOB_FINISHED", "The job is done already. To have it done again, use Release on its own card."],
  ["JOB_IN_REVIEW", "Another review in this queue holds the job. Deal with that one first."],
  ["JOB_LEASED", "A worker is still busy with the job. Try again when it has finished."],
  ["NO_DECISION", "The album is still collecting, so there is nothing to release yet."],
  ["NO_CONSUMER", "The consumer has been removed."],
  ["WRONG_CONSUMER", "It needs another consumer. Use Release on its own card."],
]);

/** Why a review stays open. */
export function obstacleOf({ reason, cause }: SkippedReview): string {
  return OBSTACLES.get(reason) ?? `albumd answered: ${cause}.`;
}

/** `done` is a past participle in lower case. */
export function changed(count: number, noun: string, done: string): string {
  return count === 0 ? `No ${noun} was ${done}.` : `${plural(count, noun)} ${done}.`;
}

export interface ResolvedReviews {
  resolved: number;
  skipped: SkippedReview[];
}

/** `asked` is how many were selected. */
export function reviewsReport({ resolved, skipped }: ResolvedReviews, done: string, asked: number): string {
  const obstacles = skipped.map(obstacleOf);
  const staying = [...new Set(obstacles)].map((obstacle) => {
    const count = obstacles.filter((one) => one === obstacle).length;
    return `${count.toLocaleString("en")} ${count === 1 ? "stays" : "stay"} open: ${obstacle}`;
  });
  const gone = asked - resolved - skipped.length;
  const others = gone > 0 ? [`Someone else had dealt with ${gone.toLocaleString("en")} already.`] : [];
  return [changed(resolved, "review", done), ...others, ...staying].join(" ");
}
