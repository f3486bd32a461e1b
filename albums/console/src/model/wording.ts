// The API's values in plain words. Enums grow, so every table has an answer for a value that it lacks.
import {
  type Album,
  AlbumState,
  type Attachment,
  DecisionKind,
  DecisionReason,
  Flag,
  MediaState,
  type Message,
  Origin,
} from "../gen/albumd/v1/album_pb";
import { ReviewCause } from "../gen/albumd/v1/queue_service_pb";
import { type Medium, mediumOf } from "./mosaic";
import { otherContent } from "./other-content";

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

export interface Term {
  label: string;
  meaning: string;
  tone: Tone;
}

function terms<E extends number>(
  unknown: string,
  table: Partial<Record<E, [label: string, meaning: string, tone: Tone]>>,
): (value: E) => Term {
  return (value) => {
    const [label, meaning, tone] = table[value] ?? [
      unknown,
      "This console does not know the value.",
      "plain",
    ];
    return { label, meaning, tone };
  };
}

export const albumState = terms<AlbumState>("Unknown state", {
  [AlbumState.COLLECTING]: ["Collecting", "albumd is waiting for more messages before it decides.", "accent"],
  [AlbumState.EXPECTED_COUNT_REACHED]: [
    "Expected count reached",
    "As many messages came as were announced. Another can still join.",
    "good",
  ],
  [AlbumState.PROVISIONAL]: [
    "Provisional",
    "albumd is not waiting, and no count confirms the album. Another message can still join.",
    "plain",
  ],
});

export const flag = terms<Flag>("Flagged", {
  [Flag.TOTAL_CONFLICT]: ["Totals disagree", "Its messages announce different totals.", "warn"],
  [Flag.INDEX_COLLISION]: ["Same position twice", "Two of its messages claim the same position.", "warn"],
  [Flag.TOTAL_EXCEEDED]: ["More than announced", "More messages came than the announced total.", "warn"],
});

export const decisionKind = terms<DecisionKind>("Decision", {
  [DecisionKind.INITIAL]: ["First decision", "The album was ready.", "good"],
  [DecisionKind.STANDALONE]: ["Single message", "It was ready at once.", "good"],
  [DecisionKind.REFRESH]: ["Late: refresh", "Only the display changes.", "accent"],
  [DecisionKind.SUPPLEMENT]: ["Late: supplement", "These came after the first decision.", "accent"],
  [DecisionKind.REVIEW]: ["Late: sent to review", "A person should look.", "warn"],
});

export const decisionReason = terms<DecisionReason>("Unknown reason", {
  [DecisionReason.EXPECTED_COUNT]: ["Expected count", "The count matched the announced total.", "plain"],
  [DecisionReason.QUIET_PERIOD]: ["Quiet period", "Nothing more came, and no total was usable.", "plain"],
  [DecisionReason.MISSING_WAIT]: [
    "Missing wait",
    "Fewer came than announced, and the wait ran out.",
    "plain",
  ],
  [DecisionReason.MAX_WAIT]: [
    "Longest wait",
    "Messages kept coming up to the limit of time or count.",
    "plain",
  ],
  [DecisionReason.NO_ALBUM]: ["No album", "A single message has nothing to wait for.", "plain"],
});

export const reviewCause = terms<ReviewCause>("Needs a look", {
  [ReviewCause.LATE_ITEMS]: [
    "Late arrival",
    "This came too late for its job, so the answer may not cover it.",
    "warn",
  ],
  [ReviewCause.FLAGGED_ALBUM]: [
    "Flagged album",
    "The album’s metadata contradicts itself. Its jobs go ahead regardless.",
    "warn",
  ],
  [ReviewCause.WORKER_VANISHED]: [
    "Worker vanished",
    "The worker stopped without a word. The customer may have an answer, or may still be waiting.",
    "bad",
  ],
  [ReviewCause.SEND_UNCONFIRMED]: [
    "Send unconfirmed",
    "A send began and nobody confirmed it. The customer may have the reply, or may still be waiting.",
    "bad",
  ],
  [ReviewCause.TOO_MANY_REPLIES]: [
    "Too many replies",
    "The bot may be answering another bot, so the conversation is paused for an hour.",
    "warn",
  ],
  [ReviewCause.RESTORED]: [
    "Restored job",
    "It was unfinished in the backup or came after it, and may have been done.",
    "bad",
  ],
});

const mediaState = terms<MediaState>("Unknown state", {
  [MediaState.PENDING]: ["Downloading", "Queued, or on its way", "accent"],
  [MediaState.READY]: ["Stored", "", "good"],
  [MediaState.FAILED]: ["Download failed", "", "bad"],
  [MediaState.UNAVAILABLE]: ["Unavailable", "", "plain"],
});

const FILE_REASONS = new Map([
  ["too_large", "Over the size limit"],
  ["expired", "The link had expired"],
  ["no_url", "The provider gave no link"],
  ["blocked_address", "The address is not allowed"],
  ["unreachable", "The host did not answer"],
  ["disabled", "Downloads are turned off"],
  ["bad_url", "The link is not a web address"],
  ["bad_encoding", "The file came damaged"],
  ["blocked_path", "The file is outside the allowed folder"],
  ["unauthorized", "The provider refused the source’s credentials"],
  ["rejected", "The host refused to give the file"],
  ["cut_off", "The download kept breaking off"],
  ["wrong_size", "The host gave a file of the wrong size"],
  ["not_served", "The Bot API server does not serve files"],
  ["store_failed", "albumd could not save the file"],
]);

export function fileState({ state, reason, size, refusedKey }: Attachment): Term {
  const term = mediaState(state);
  if (state === MediaState.READY) return { ...term, meaning: formatSize(Number(size)) };
  if (refusedKey) return { ...term, meaning: `The provider refused the credentials in ${refusedKey}` };
  return { ...term, meaning: FILE_REASONS.get(reason) ?? (reason.replaceAll("_", " ") || term.meaning) };
}

export function originNote(origin: Origin | undefined): string | undefined {
  if (origin === Origin.OUTBOUND) return "Sent by the account";
  return origin === Origin.HISTORY ? "From history" : undefined;
}

export function plural(count: number | bigint, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

export function albumCount({ messageCount, expectedTotal }: Album): string {
  return expectedTotal === undefined ? plural(messageCount, "item") : `${messageCount} of ${expectedTotal}`;
}

const MEDIUM_NAMES: Record<Medium, string> = {
  image: "Photo",
  video: "Video",
  audio: "Audio",
  document: "Document",
};

export function fileTitle(file: Attachment): string {
  return file.fileName || MEDIUM_NAMES[mediumOf(file)];
}

/** A message in one line. */
export function summary(message: Message): string {
  const [file] = message.attachments;
  if (message.deleted) return "Deleted message";
  if (message.kind === "service") return "Service message";
  return message.text.slice(0, 200) || (file ? fileTitle(file) : otherContent(message));
}

export function formatSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 3);
  const value = bytes / 1000 ** power;
  return `${value.toFixed(power > 0 && value < 10 ? 1 : 0)} ${["B", "kB", "MB", "GB"][power]}`;
}

/** Two characters for an avatar: the end of a number if the name has one, else initials. */
export function monogram(name: string): string {
  const number = name.match(/\d{2,}/)?.[0];
  const initials = name.match(/(?<![\p{L}\p{M}])\p{L}/gu) ?? ["#"];
  return number ? number.slice(-2) : initials.slice(0, 2).join("").toUpperCase();
}
