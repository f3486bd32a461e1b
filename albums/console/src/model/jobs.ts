// Where a job stands, in plain words.
import { JobState, type JobStatus } from "../gen/albumd/v1/queue_service_pb";
import { plural, type Term } from "./wording";

export function jobTerm({ state, attempts, lastError, sendBeganAt, sendNote }: JobStatus): Term {
  switch (state) {
    case JobState.WAITING:
      return attempts > 0 && lastError
        ? { label: "Waiting for another try", meaning: lastError, tone: "warn" }
        : { label: "Waiting", meaning: "For its files, its turn or a free worker.", tone: "accent" };
    case JobState.LEASED:
      return {
        label: sendBeganAt ? "Being answered" : "Being worked on",
        meaning: `Attempt ${attempts}.`,
        tone: "accent",
      };
    case JobState.COMPLETED:
      return sendBeganAt
        ? { label: "Answered", meaning: sendNote, tone: "good" }
        : { label: "Done", meaning: "The worker recorded no reply.", tone: "good" };
    case JobState.DEAD:
      return {
        label: "Dead",
        meaning: lastError || `Stopped after ${plural(attempts, "attempt")}.`,
        tone: "bad",
      };
    case JobState.IN_REVIEW:
      return { label: "In review", meaning: "It may have been done, so a person must decide.", tone: "warn" };
    case JobState.DISMISSED:
      return { label: "Dismissed", meaning: "A person decided against it.", tone: "plain" };
    default:
      return { label: "Unknown state", meaning: "This console does not know the value.", tone: "plain" };
  }
}

export function jobKey({ decision, consumer }: JobStatus): string {
  return `${decision?.id}/${consumer}`;
}
