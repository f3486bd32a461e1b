import { Code, ConnectError } from "@connectrpc/connect";

export function hasCode(error: unknown, ...codes: Code[]): boolean {
  return error instanceof ConnectError && codes.includes(error.code);
}

export function isUnauthenticated(error: unknown): boolean {
  return hasCode(error, Code.Unauthenticated);
}

/** What went wrong and what to do about it, for a person. */
export function explain(error: unknown): string {
  const { code, rawMessage, cause } = ConnectError.from(error);
  // `fetch` reports every network failure as a TypeError.
  if (cause instanceof TypeError || code === Code.Unavailable || code === Code.DeadlineExceeded) {
    return "albumd is not answering. Check your connection and that the albums service is running.";
  }
  if (code === Code.NotFound) return "It was removed, or this token does not cover its conversation.";
  return `albumd answered: ${rawMessage || Code[code]}`;
}

/** As `explain`, for a change to a review or a job. */
export function explainAction(error: unknown): string {
  return hasCode(error, Code.PermissionDenied)
    ? "This token is read-only. To work the queues, sign in with one that was made with work_queues."
    : explain(error);
}
