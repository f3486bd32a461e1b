// Where a job stands, in plain words.
import { DecisionKind } from "../gen/albumd/v1/album_pb";
import {
  type DecisionStatus,
  JobState,
  type JobStatus,
  JobWait,
  NoJobReason,
} from "../gen/albumd/v1/queue_service_pb";
import { plural, type Term } from "./wording";

const WAITS: Partial<Record<JobWait, string>> = {
  [JobWait.WORKER]: "For a free worker.",
  [JobWait.FILES]: "For its files, or for content that has yet to come.",
  [JobWait.RETRY]: "For its next try.",
  [JobWait.REST_OF_TURN]: "For the customer to finish their turn.",
  [JobWait.EARLIER_MESSAGE]: "For an earlier message of this thread.",
  [JobWait.PAUSE]: "For the pause of this conversation to end.",
};

const NO_JOB_REASONS: Partial<Record<NoJobReason, string>> = {
  [NoJobReason.OUTBOUND]: "The account itself sent it.",
  [NoJobReason.DELETED]: "Its sender had deleted it by then.",
  [NoJobReason.FORWARDED]: "It went to the bot’s own webhook.",
  [NoJobReason.NOTICE]: "It is an event in the chat, and was not meant for the bot.",
  [NoJobReason.NO_CONSUMER]: "The bot did not get this. No consumer was configured at the time.",
  [NoJobReason.KIND_NOT_TAKEN]: "The bot did not get this. No consumer takes this kind of decision.",
  [NoJobReason.FILTERED]: "The bot did not get this. It leaves out groups, or messages as old as this.",
};

export function noJobTerm(reason: NoJobReason, kind?: DecisionKind): Term {
  if (kind === DecisionKind.REVIEW && mayNeedAnAnswer(reason))
    return {
      label: "No job",
      meaning: "The bot did not get this. It went to the review queue.",
      tone: "plain",
    };
  return { label: "No job", meaning: NO_JOB_REASONS[reason] ?? "The bot did not get this.", tone: "plain" };
}

/** Whether a decision with no job is one that a customer may be waiting on. */
export function mayNeedAnAnswer(reason: NoJobReason): boolean {
  return reason === NoJobReason.NO_CONSUMER || reason === NoJobReason.KIND_NOT_TAKEN;
}

export function jobTerm(job: JobStatus): Term {
  const { state, attempts, lastError, sendBeganAt, sendNote, waitsFor, consumerRemoved } = job;
  switch (state) {
    case JobState.WAITING:
      if (consumerRemoved)
        return { label: "Waiting", meaning: "Its consumer has been removed.", tone: "warn" };
      return lastError
        ? {
            label: "Waiting",
            meaning: `${WAITS[waitsFor] ?? ""} The last try failed: ${lastError}`,
            tone: "warn",
          }
        : { label: "Waiting", meaning: WAITS[waitsFor] ?? "", tone: "accent" };
    case JobState.LEASED:
      return {
        label: sendBeganAt ? "Being answered" : "Being worked on",
        meaning: `Attempt ${attempts}.`,
        tone: "accent",
      };
    case JobState.SENDING:
      return lastError
        ? { label: "Sending", meaning: `The last try failed: ${lastError}`, tone: "warn" }
        : { label: "Sending", meaning: sendNote, tone: "accent" };
    case JobState.COMPLETED:
      if (sendBeganAt) return { label: "Answered", meaning: sendNote, tone: "good" };
      return job.skipped
        ? { label: "Skipped", meaning: sendNote, tone: "plain" }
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
      return {
        label: "Dismissed",
        meaning: [
          sendBeganAt ? "A reply had begun, and a person chose not to repeat it." : "It was left undone.",
          job.operatorAction?.note || (lastError && `Last error: ${lastError}`),
        ]
          .join(" ")
          .trim(),
        tone: "plain",
      };
    default:
      return { label: "Unknown state", meaning: "This console does not know the value.", tone: "plain" };
  }
}

function turnKey({ turn, consumer }: JobStatus): string | undefined {
  return turn && `${turn.id}/${consumer}`;
}

/** The same decisions, with one job for each turn: its last part among them. A decision that has none left is dropped. */
export function oncePerTurn(statuses: readonly DecisionStatus[]): DecisionStatus[] {
  const lastParts = new Map(statuses.flatMap(({ jobs }) => jobs).map((job) => [turnKey(job), job]));
  return statuses.flatMap((status) => {
    const jobs = status.jobs.filter((job) => !job.turn || lastParts.get(turnKey(job)) === job);
    return jobs.length > 0 || status.jobs.length === 0 ? [{ ...status, jobs }] : [];
  });
}

/** The turn that these decisions went out in, if they went with others. */
export function turnIdOf(statuses: readonly DecisionStatus[]): string | undefined {
  return statuses.flatMap(({ jobs }) => jobs).find((job) => job.turn)?.turn?.id;
}

/** Dead jobs that died together, and are requeued or dismissed together. */
export interface DeadTurn {
  key: string;
  first: JobStatus;
  size: number;
}

export function deadTurns(jobs: readonly JobStatus[]): DeadTurn[] {
  const turns = new Map<string, DeadTurn>();
  for (const job of jobs) {
    const key = turnKey(job) ?? `${job.decision?.id}/${job.consumer}`;
    if (!turns.has(key)) turns.set(key, { key, first: job, size: job.turn?.size ?? 1 });
  }
  return [...turns.values()];
}
