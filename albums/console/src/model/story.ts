import type { Decision, Message } from "albumd/v1";
import { millis } from "./time";

/** The children that one decision took, or those that none did, in the order that they came. */
export interface Chapter {
  decision: Decision | undefined;
  arrivals: Message[];
}

export interface Story {
  /** When the first child came. */
  start: number;
  chapters: Chapter[];
}

export function storyOf(children: readonly Message[], decisions: readonly Decision[]): Story {
  const chapters: Chapter[] = decisions.map((decision) => ({ decision, arrivals: [] }));
  const chapterOf = new Map(chapters.flatMap((one) => one.decision?.messageIds.map((id) => [id, one]) ?? []));
  const undecided: Chapter = { decision: undefined, arrivals: [] };
  const byArrival = children.toSorted((a, b) => millis(a.receivedAt) - millis(b.receivedAt));
  for (const child of byArrival) (chapterOf.get(child.id) ?? undecided).arrivals.push(child);
  if (undecided.arrivals.length > 0) chapters.push(undecided);
  return { start: millis(byArrival[0]?.receivedAt), chapters };
}
