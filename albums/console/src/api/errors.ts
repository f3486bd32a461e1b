import { BinaryReader } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";

export function hasCode(error: unknown, ...codes: Code[]): boolean {
  return error instanceof ConnectError && codes.includes(error.code);
}

export function isUnauthenticated(error: unknown): boolean {
  return hasCode(error, Code.Unauthenticated);
}

/** The reason in an error's `google.rpc.ErrorInfo`, which is that message's first field. */
function reasonOf(error: unknown): string | undefined {
  for (const detail of error instanceof ConnectError ? error.details : []) {
    if ("type" in detail && detail.type === "google.rpc.ErrorInfo") {
      const reader = new BinaryReader(detail.value);
      return reader.tag()[0] === 1 ? reader.string() : undefined;
    }
  }
  return undefined;
}

/** What went wrong and what to do about it, for a person. */
export function explain(error: unknown): string {
  const { code, rawMessage, cause } = ConnectError.from(error);
  if (reasonOf(error) === "INTAKE_SILENT") return "Intake is not answering. The status page says what to do.";
  // `fetch` reports every network failure as a TypeError.
  if (cause instanceof TypeError || code === Code.Unavailable || code === Code.DeadlineExceeded) {
    return "albumd is not answering. Check your connection and that the albums service is running.";
  }
  if (code === Code.NotFound) return "It was removed, or this token does not cover its conversation.";
  return `albumd answered: ${rawMessage || Code[code]}`;
}
