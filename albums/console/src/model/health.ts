// How workspaces are doing, as `albumd status` sums it up for an operator.
import { type GetStatusResponse, WorkspaceState } from "albumd/v1";
import { plural, type Term, type Tone } from "./wording";

/** The worst comes first. */
const LEVELS = {
  fault: ["Fault", "bad"],
  work: ["Needs a person", "warn"],
  well: ["Well", "good"],
  unchecked: ["Checking", "plain"],
  unserved: ["Not served", "plain"],
} satisfies Record<string, [label: string, tone: Tone]>;

export interface Health {
  level: keyof typeof LEVELS;
  /** Its worst problem, or whatever else there is to say. */
  summary: string;
  waitingJobs: number;
  deadJobs: number;
  openReviews: number;
}

export interface WorkspaceRow {
  /** Its name. */
  key: string;
  health: Health;
}

export function withoutFigures(level: Health["level"], summary: string): Health {
  return { level, summary, waitingJobs: 0, deadJobs: 0, openReviews: 0 };
}

export const UNCHECKED = withoutFigures("unchecked", "");

/** The health of a workspace that has no status to read, or nothing if it has one. */
export function healthOfState(state: WorkspaceState): Health | undefined {
  if (state === WorkspaceState.DELETING) return withoutFigures("unserved", "It is being deleted.");
  if (state === WorkspaceState.REMOVED) return withoutFigures("unserved", "It has data and no settings.");
  return undefined;
}

const sum = (numbers: (number | bigint)[]) => numbers.reduce<number>((all, one) => all + Number(one), 0);

export function healthOf({ problems, consumers, openReviews }: GetStatusResponse): Health {
  const worst = problems.find(({ isFault }) => isFault) ?? problems[0];
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : "";
  return {
    level: worst ? (worst.isFault ? "fault" : "work") : "well",
    summary: worst ? worst.summary + more : "",
    waitingJobs: sum(consumers.map(({ waiting }) => waiting)),
    deadJobs: sum(consumers.map(({ dead }) => dead)),
    openReviews: Number(openReviews),
  };
}

export function healthTerm({ level, summary }: Health): Term {
  const [label, tone] = LEVELS[level];
  return { label, tone, meaning: summary };
}

export function rowsAt(level: Health["level"], rows: readonly WorkspaceRow[]): WorkspaceRow[] {
  return rows.filter(({ health }) => health.level === level);
}

/** Those that have problems, with the faults first. */
export function inTrouble(rows: readonly WorkspaceRow[]): WorkspaceRow[] {
  return [...rowsAt("fault", rows), ...rowsAt("work", rows)];
}

/** The sums, which say how much they leave out until every workspace has been checked. */
export function sumUp(rows: readonly WorkspaceRow[]): string {
  const total = (figure: "waitingJobs" | "deadJobs" | "openReviews", noun: string) =>
    plural(sum(rows.map(({ health }) => health[figure])), noun);
  const checked = rows.length - rowsAt("unchecked", rows).length;
  const all = plural(rows.length, "workspace");
  const subject = checked < rows.length ? `${checked.toLocaleString("en")} of ${all} checked so far` : all;
  const [waiting, dead] = [total("waitingJobs", "waiting job"), total("deadJobs", "dead job")];
  return `${subject}, with ${waiting}, ${dead} and ${total("openReviews", "open review")}.`;
}
