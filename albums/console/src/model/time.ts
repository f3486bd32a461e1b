import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import type { Message } from "../gen/albumd/v1/album_pb";

export function millis(time: Timestamp | undefined): number {
  return time ? timestampMs(time) : 0;
}

/** A place in the order in which messages were written, which is the order in which a bot gets them. */
export interface Timed {
  sortTime: number;
  /** Providers give whole seconds, so ties are common. This breaks them. */
  arrival: bigint;
}

export function placeOf({ sortTime, arrival }: Message): Timed {
  return { sortTime: millis(sortTime), arrival };
}

export function oldestFirst(a: Timed, b: Timed): number {
  return a.sortTime - b.sortTime || Number(a.arrival - b.arrival);
}

export function isSameDay(a: Timestamp | undefined, b: Timestamp | undefined): boolean {
  return new Date(millis(a)).toDateString() === new Date(millis(b)).toDateString();
}

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const day = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const weekday = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const timeFormats = {
  /** The time today, the day otherwise. */
  brief(time: Date, now: Date): string {
    if (time.toDateString() === now.toDateString()) return clock.format(time);
    return (time.getFullYear() === now.getFullYear() ? day : date).format(time);
  },
  dayAndTime(time: Date, now: Date): string {
    return `${(time.getFullYear() === now.getFullYear() ? day : date).format(time)}, ${clock.format(time)}`;
  },
  clock: (time: Date): string => clock.format(time),
  day: (time: Date, now: Date): string =>
    time.toDateString() === now.toDateString() ? "Today" : weekday.format(time),
  exact: (time: Date): string => exact.format(time),
};

/** A length of time in the unit that suits it. */
export function formatDuration(ms: number): string {
  if (ms < 1_000) return `${Math.max(0, Math.round(ms))} ms`;
  if (ms < 120_000) return `${(ms / 1_000).toFixed(1)} s`;
  if (ms < 7_200_000) return `${Math.round(ms / 60_000)} min`;
  if (ms < 172_800_000) return `${Math.round(ms / 3_600_000)} h`;
  return `${Math.round(ms / 86_400_000)} days`;
}

/** When a day that a date field gives, such as 2026-03-01, ends in the browser's time zone. */
export function endOfDay(day: string): number | undefined {
  const start = new Date(`${day}T00:00`);
  return start.setDate(start.getDate() + 1) || undefined;
}

/** The last day that has begun before `until`, as a date field takes it. */
export function lastDayBefore(until: number): string {
  const last = new Date(until - 1);
  return new Date(last.getTime() - last.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
