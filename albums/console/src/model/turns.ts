// What a chat says about the turns of its messages: each turn's state once, under its last message.
import { type Decision, DecisionKind } from "../gen/albumd/v1/album_pb";
import {
  type DecisionStatus,
  JobState,
  type JobStatus,
  JobWait,
  type NoJobReason,
} from "../gen/albumd/v1/queue_service_pb";
import { type Bubble, isFromCustomer, sameThread } from "./bubbles";
import { jobTerm, turnKey } from "./jobs";
import { millis } from "./time";

/** The state of one consumer's turn, or the reason that some decisions made no job. */
export interface Note {
  key: string;
  decisions: Decision[];
  job: JobStatus | undefined;
  whyNoJob: NoJobReason;
  /** What the bot said or tried to say, unless that is a message of the conversation. */
  answer: string;
}

/** The notes on one decision, apart from any other. */
export function notesOn({ decision, jobs, whyNoJob }: DecisionStatus): Note[] {
  if (!decision) return [];
  const decisions = [decision];
  if (jobs.length === 0) return [{ key: decision.id, decisions, job: undefined, whyNoJob, answer: "" }];
  return jobs.map((job) => {
    const key = turnKey(job) ?? `${decision.id}/${job.consumer}`;
    return { key, decisions, job, whyNoJob, answer: answerOf(job) };
  });
}

function answerOf({ state, hasReply, sendBeganAt, sendNote }: JobStatus): string {
  const isCompleted = state === JobState.COMPLETED;
  return (hasReply ? !isCompleted : isCompleted && sendBeganAt) ? sendNote : "";
}

/** The notes under each bubble, by its key. The bubbles come oldest first. */
export function notesUnder(
  bubbles: readonly Bubble[],
  statuses: ReadonlyMap<string, readonly DecisionStatus[]>,
): Map<string, Note[]> {
  const placed: Placed[] = [];
  for (const bubble of bubbles) {
    for (const note of statuses.get(bubble.key)?.flatMap(notesOn) ?? []) {
      const earlier = placed.findLast((one) => covers(one, { note, bubble }));
      earlier?.note.decisions.push(...note.decisions);
      if (earlier) earlier.bubble = bubble;
      else placed.push({ note: { ...note, decisions: [...note.decisions] }, bubble });
    }
  }
  const notes = new Map<string, Note[]>();
  for (const { note, bubble } of placed) {
    const isEchoed = bubbles.slice(bubbles.indexOf(bubble)).some((later) => echoes(later, { note, bubble }));
    notes.set(bubble.key, [...(notes.get(bubble.key) ?? []), isEchoed ? { ...note, answer: "" } : note]);
  }
  return notes;
}

interface Placed {
  note: Note;
  bubble: Bubble;
}

/** Whether an earlier note says all that a later one would. */
function covers(earlier: Placed, later: Placed): boolean {
  const [first, next] = [earlier.note.job, later.note.job];
  const isOneBubble = earlier.bubble === later.bubble;
  if (!first || !next) return isOneBubble && first === next && earlier.note.whyNoJob === later.note.whyNoJob;
  if (earlier.note.key === later.note.key) return true;
  if (first.consumer !== next.consumer || next.turn) return false;
  if (waitsWith(first, next)) return sameThread(earlier.bubble.messages[0], later.bubble.messages[0]);
  const wordsOf = (job: JobStatus) => JSON.stringify([jobTerm(job), job.sendNote]);
  const isAsLate = earlier.note.decisions.every(isLate) === later.note.decisions.every(isLate);
  return isOneBubble && isAsLate && !first.turn && wordsOf(first) === wordsOf(next);
}

/** Jobs become a turn only as they go out. Until then, those that wait for the same thing read as one. */
function waitsWith(first: JobStatus, next: JobStatus): boolean {
  const isOpen = ({ state, attempts, wentStale }: JobStatus) =>
    state === JobState.WAITING && (attempts === 0 || !!wentStale);
  return isOpen(first) && isOpen(next) && [first.waitsFor, JobWait.EARLIER_MESSAGE].includes(next.waitsFor);
}

/** A provider may report what a worker sent by itself, and the chat then has it as a message. */
function echoes({ messages: [message] }: Bubble, { note, bubble }: Placed): boolean {
  return !isFromCustomer(message) && message.text === note.answer && sameThread(message, bubble.messages[0]);
}

export function isLate({ kind }: Decision): boolean {
  return kind !== DecisionKind.INITIAL && kind !== DecisionKind.STANDALONE;
}

/**
 * The ids of a bubble's messages that came after their album was handed on.
 * With no album, a photo is late if it was sent before the answer to the others and came after it.
 */
export function lateIn({ messages, album }: Bubble, statuses: readonly DecisionStatus[]): Set<string> {
  if (album) {
    return new Set(
      statuses.flatMap(({ decision }) => (decision && isLate(decision) ? decision.messageIds : [])),
    );
  }
  const answers = statuses.flatMap(({ jobs }) => jobs).map(({ sendBeganAt }) => millis(sendBeganAt));
  const late = messages.filter(({ sortTime, receivedAt }) =>
    answers.some((answer) => millis(sortTime) < answer && answer < millis(receivedAt)),
  );
  return new Set(late.map(({ id }) => id));
}
