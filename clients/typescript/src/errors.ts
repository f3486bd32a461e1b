import { type Attachment, MediaState } from "./v1.js";

export interface RetryChoice extends ErrorOptions {
  /** In seconds. It replaces albumd's back-off. */
  retryAfter?: number | undefined;
  /** The job is dead at once. */
  giveUp?: boolean | undefined;
}

/** Throw it from a handler to choose when the job is tried again. */
export class JobFailed extends Error {
  override name = "JobFailed";

  constructor(
    message?: string,
    readonly choice: RetryChoice = {},
  ) {
    super(message, choice);
  }
}

/** Throw it inside `sending` if the act certainly did not happen. The job is tried again. */
export class NotSent extends JobFailed {
  override name = "NotSent";
}

/**
 * The reply cannot be carried, so nothing was sent. The handler may give another.
 *
 * If it is not caught, the job is dead, since a retry would hold the chat up only to fail again.
 */
export class InvalidReply extends JobFailed {
  override name = "InvalidReply";

  constructor(message: string) {
    super(message, { giveUp: true });
  }
}

/**
 * The job's source lacks a key that it needs to send.
 *
 * If it is not caught, the job is tried again each minute, so it is answered once the key is set.
 */
export class CannotReply extends JobFailed {
  override name = "CannotReply";

  constructor(message: string) {
    super(message, { retryAfter: 60 });
  }
}

/** The job is no longer this worker's, so it must not send. */
export class LeaseLost extends Error {
  override name = "LeaseLost";
}

/** The answer would be out of date, so the job goes back to albumd and nothing is sent. */
export class TurnStale extends LeaseLost {
  override name = "TurnStale";
}

/** albumd does not have a file's bytes. `state` and `reason` say why. */
export class FileNotReady extends Error {
  override name = "FileNotReady";
  readonly state: string;
  readonly reason: string;

  constructor({ id, state, reason }: Attachment) {
    super(`the file ${id} is ${MediaState[state]}${reason && ` (${reason})`}, not READY`);
    this.state = MediaState[state];
    this.reason = reason;
  }
}

/** The feed no longer reaches back to a cursor. List again, and watch from the list's cursor. */
export class CursorExpired extends Error {
  override name = "CursorExpired";
}

/** HTTP libraries quote the URL in their errors, and a bot's URL holds its token. So each URL is cut to its host. */
function printable(text: string): string {
  return text
    .replace(/(https?:\/\/)(?:[^\s/@]*@)?([^\s/?#'"]+)[^\s'"]*/g, "$1$2")
    .replace(/[^\P{Cc}\t\n]/gu, "\ufffd");
}

export function summary(error: unknown): string {
  return printable(String(error));
}

export function withStack(error: unknown): string {
  return printable((error instanceof Error && error.stack) || String(error));
}
