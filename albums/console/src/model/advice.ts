// What a person should check before they act on a review or a dead job, and what each action will do.
import { type Album, Flag, type JobStatus, type Review, ReviewCause } from "albumd/v1";
import { flag, plural } from "./wording";

export interface Advice {
  check: string;
  /** When to dismiss it, and what follows. */
  dismiss: string;
  /** When to release or requeue it, and what follows. */
  handOn: string;
  /** The action that is both usual and harmless. Where either could wrong the customer, there is none. */
  main?: "dismiss" | "handOn";
}

/** `jobs` are those of the turn that it holds, or else those of its album or message. */
export function reviewAdvice({ cause, consumer, decision }: Review, jobs: readonly JobStatus[]): Advice {
  switch (cause) {
    case ReviewCause.SEND_UNCONFIRMED:
      return jobs[0]?.hasReply
        ? {
            check:
              "Look for the reply in this chat on the provider’s side, as on the account’s phone or in its inbox.",
            dismiss: "The customer has all of it. Nothing more is sent.",
            handOn:
              "They do not have it. albumd sends the part in doubt and the rest, even if that repeats it.",
          }
        : {
            check: `Look in this chat on the provider’s side for what ${consumer} was sending. Make sure that its worker has stopped.`,
            dismiss: "It went out. Nothing more is sent.",
            handOn: `It did not go out. ${consumer} does the whole turn again, even if that repeats it.`,
          };
    case ReviewCause.WORKER_VANISHED:
      return {
        check: `Look in the conversation for an answer, and in the log of ${consumer} for how far it got.`,
        dismiss: "The customer has been answered. No bot gets this turn again.",
        handOn: `Nothing was done. ${consumer} does the whole turn again.`,
      };
    case ReviewCause.RESTORED:
      return {
        check:
          "Look for an answer in this chat on the provider’s side. The restore may have lost albumd’s record of it.",
        dismiss: "The customer has been answered. No bot gets this turn again.",
        handOn: "Nobody answered. The turn goes ahead now.",
      };
    case ReviewCause.TOO_MANY_REPLIES:
      return {
        check: "Read the conversation, to see whether the other side is a person or a program.",
        dismiss: "It is a program. The pause runs its course.",
        handOn: `It is a person. The pause ends, and ${consumer} answers again.`,
        main: "dismiss",
      };
    case ReviewCause.FLAGGED_ALBUM:
      return {
        check: "See whether these files belong together, and whether the answer covers them.",
        dismiss: "The answer will do. Nothing changes.",
        handOn: "It needs another answer. The consumer gets the files of its first decision again.",
        main: "dismiss",
      };
    case ReviewCause.LATE_ITEMS: {
      const hadJob = jobs.some((job) => job.decision?.id === decision?.id);
      return {
        check: "Read what the customer has been told so far, and see whether this changes it.",
        dismiss: "It adds nothing. No bot sees it.",
        handOn: hadJob
          ? "It needs another answer. The consumer does its job again, now with what came late."
          : "It needs an answer. The consumer gets only what came late.",
        main: hadJob ? undefined : "handOn",
      };
    }
    default:
      return {
        check: "Read the conversation.",
        dismiss: "Nothing more is to be done.",
        handOn: "A consumer should get it as a job.",
      };
  }
}

export function deadJobAdvice({ consumer, consumerRemoved, hasReply }: JobStatus): Advice {
  const dismiss = "Someone has answered by hand, or it needs no answer.";
  if (consumerRemoved) {
    const check = `See whether the customer still waits. To have it answered, put ${consumer} back into the settings.`;
    return { check, dismiss, handOn: "" };
  }
  return hasReply
    ? {
        check:
          "Read why the reply was not sent. A wrong credential can be mended, and a customer’s block cannot.",
        dismiss,
        handOn: "The cause is gone. albumd sends what is left of this reply.",
        main: "handOn",
      }
    : {
        check: "Read the error, and see whether its cause is gone and the customer still waits.",
        dismiss,
        handOn: `The cause is gone. ${consumer} gets the whole turn again.`,
        main: "handOn",
      };
}

/** The only one of `consumers`, or else the only one that sent something for these jobs. Otherwise a person must choose. */
export function likelyConsumer(consumers: readonly string[], jobs: readonly JobStatus[]): string | undefined {
  const hasSent = (name: string) =>
    jobs.some((job) => job.consumer === name && (job.hasReply || job.sendBeganAt));
  const candidates = consumers.length > 1 ? consumers.filter(hasSent) : consumers;
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** What contradicts itself in an album, with the numbers. */
export function explainFlag(which: Flag, { messages, messageCount }: Album): string {
  const totals = [...new Set(messages.flatMap(({ albumTotal }) => albumTotal ?? []))];
  const indexes = messages.flatMap(({ albumIndex }) => albumIndex ?? []);
  const repeated = [...new Set(indexes.filter((index, i) => indexes.indexOf(index) < i))];
  if (which === Flag.TOTAL_CONFLICT && totals.length > 1)
    return `Its messages announce the totals ${totals.join(" and ")}.`;
  if (which === Flag.INDEX_COLLISION && repeated.length > 0)
    return `More than one message claims position ${repeated.join(" and ")}.`;
  if (which === Flag.TOTAL_EXCEEDED && totals.length === 1)
    return `${plural(messageCount, "message")} came, and the announced total is ${totals[0]}.`;
  return flag(which).meaning;
}
