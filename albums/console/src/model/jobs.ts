// Where a job stands, in plain words.
import { DecisionKind, JobState, type JobStatus, JobWait, NoJobReason, Staleness } from "albumd/v1";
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
        label: "Being answered",
        meaning: attempts > 1 && !job.wentStale ? `Attempt ${attempts}.` : "",
        tone: "accent",
      };
    case JobState.SENDING:
      return lastError
        ? { label: "Sending", meaning: `The last try failed: ${lastError}`, tone: "warn" }
        : { label: "Sending", meaning: "", tone: "accent" };
    case JobState.COMPLETED:
      if (sendBeganAt) return { label: "Answered", meaning: "", tone: "good" };
      return job.skipped
        ? { label: "Skipped", meaning: sendNote, tone: "plain" }
        : { label: "Done", meaning: "The worker recorded no reply.", tone: "good" };
    case JobState.DEAD:
      return {
        label: job.hasReply ? "Not sent" : "Dead",
        meaning: lastError || `Stopped after ${plural(attempts, "attempt")}.`,
        tone: "bad",
      };
    case JobState.IN_REVIEW:
      return {
        label: "In review",
        meaning: `It may have been ${sendBeganAt ? "sent" : "done"}, so a person must decide.`,
        tone: "warn",
      };
    case JobState.DISMISSED:
      if (job.wentStale === Staleness.STAFF_ANSWERED)
        return { label: "Skipped", meaning: "Staff answered first.", tone: "plain" };
      if (job.wentStale === Staleness.DELETED)
        return { label: "Skipped", meaning: "The customer deleted it.", tone: "plain" };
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

const INTERRUPTIONS: Partial<Record<Staleness, string>> = {
  [Staleness.CUSTOMER_WROTE]: "the customer wrote again",
  [Staleness.PAUSED]: "the chat was paused",
};

/** That a turn was taken from its worker to go out again, if it was. */
export function staleWords({ state, wentStale }: JobStatus): string | undefined {
  const cause = state !== JobState.DISMISSED && INTERRUPTIONS[wentStale];
  if (!cause) return undefined;
  return `It went stale when ${cause}, and ${state === JobState.WAITING ? "will be" : "was"} taken up again.`;
}

export function isUnfinished({ state }: JobStatus): boolean {
  return state !== JobState.COMPLETED && state !== JobState.DISMISSED;
}

export function turnKey({ turn, consumer }: JobStatus): string | undefined {
  return turn && `${turn.id}/${consumer}`;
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
