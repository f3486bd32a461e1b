import { Code, ConnectError } from "@connectrpc/connect";
import { hasCode, reasonOf } from "albumd";

export { hasCode };

/** Whether albumd could not be reached, or could not answer. */
export function isOutage(error: unknown): boolean {
  // `fetch` reports every network failure as a TypeError.
  const isNetworkFailure = error instanceof ConnectError && error.cause instanceof TypeError;
  return isNetworkFailure || (hasCode(error, Code.Unavailable, Code.DeadlineExceeded) && !reasonOf(error));
}

/** What went wrong and what to do about it, for a person. */
export function explain(error: unknown): string {
  if (!(error instanceof ConnectError)) return error instanceof Error ? error.message : String(error);
  if (reasonOf(error) === "INTAKE_SILENT") return "Intake is not answering. The status page says what to do.";
  if (isOutage(error))
    return "albumd is not answering. Check your connection and that the albums service is running.";
  if (error.code === Code.NotFound) return "It was removed, or this token does not cover it.";
  return `albumd answered: ${error.rawMessage || Code[error.code]}`;
}
