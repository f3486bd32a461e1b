import { base64Decode } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";

/** What gRPC makes of an answer that has no code of its own, such as a proxy's. */
const CODE_OF_STATUS: Record<number, Code> = {
  400: Code.Internal,
  401: Code.Unauthenticated,
  403: Code.PermissionDenied,
  404: Code.Unimplemented,
  429: Code.Unavailable,
  502: Code.Unavailable,
  503: Code.Unavailable,
  504: Code.Unavailable,
};

/** The body of an error in the Connect protocol. */
interface Failure {
  code: string;
  message?: string;
  details?: { type: string; value: string }[];
}

/** The error of a call that was answered with anything but its reply. */
export function errorOf(status: number, header: Headers, body: Uint8Array): ConnectError {
  try {
    const { code, message = "", details = [] }: Failure = JSON.parse(new TextDecoder().decode(body));
    const name = code.replace(/(?:^|_)([a-z])/g, (_, initial) => initial.toUpperCase());
    const known = Code[name as keyof typeof Code];
    if (typeof known === "number") {
      const error = new ConnectError(message, known, header);
      error.details = details.map(({ type, value }) => ({ type, value: base64Decode(value) }));
      return error;
    }
  } catch {
    // The body is not albumd's, so only the status says what went wrong.
  }
  return new ConnectError(`HTTP ${status}`, CODE_OF_STATUS[status] ?? Code.Unknown, header);
}
