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
  if (rawMessage === "intake did not answer")
    return "Intake is not answering. The status page says what to do.";
  // `fetch` reports every network failure as a TypeError.
  if (cause instanceof TypeError || code === Code.Unavailable || code === Code.DeadlineExceeded) {
    return "albumd is not answering. Check your connection and that the albums service is running.";
  }
  if (code === Code.NotFound) return "It was removed, or this token does not cover its conversation.";
  return `albumd answered: ${rawMessage || Code[code]}`;
}
