// The unary calls of the Connect protocol, in binary: https://connectrpc.com/docs/protocol
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { ConnectError, type Transport } from "@connectrpc/connect";
import { errorOf } from "./errors.js";
import { exchange } from "./http.js";

const CONTENT_TYPE = "application/proto";

/** `setTimeout` fires at once if it is given more. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export function unaryCalls(baseUrl: string, authorization: string): Transport["unary"] {
  return async (method, signal, askedMs = 0, extraHeaders, input) => {
    const timeoutMs = askedMs > 0 ? Math.min(Math.ceil(askedMs), LONGEST_TIMEOUT_MS) : undefined;
    const headers = {
      ...(extraHeaders && Object.fromEntries(new Headers(extraHeaders))),
      ...(timeoutMs && { "connect-timeout-ms": timeoutMs }),
      "content-type": CONTENT_TYPE,
      authorization,
    };
    try {
      const url = new URL(`${baseUrl}/${method.parent.typeName}/${method.name}`);
      const body = toBinary(method.input, create(method.input, input));
      const response = await exchange(url, { method: "POST", headers, body, signal, timeoutMs });
      const header = new Headers(response.headers as Record<string, string>);
      if (response.status !== 200 || header.get("content-type") !== CONTENT_TYPE)
        throw errorOf(response.status, header, response.body);
      const message = fromBinary(method.output, response.body);
      return { stream: false, service: method.parent, method, header, message, trailer: new Headers() };
    } catch (error) {
      throw ConnectError.from(error);
    }
  };
}
