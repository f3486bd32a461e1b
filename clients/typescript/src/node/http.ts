import http, { type IncomingHttpHeaders, type RequestOptions } from "node:http";
import https from "node:https";
import { Code, ConnectError } from "@connectrpc/connect";

export interface HttpRequest extends Pick<RequestOptions, "method" | "headers"> {
  body?: Uint8Array;
  signal?: AbortSignal | undefined;
  /** How long the whole exchange may take. */
  timeoutMs?: number | undefined;
  /** How long it may go without a byte. */
  silenceMs?: number;
}

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: Uint8Array<ArrayBuffer>;
}

/** One request and its whole response, on the connections that Node.js keeps alive. It throws only `ConnectError`. */
export async function exchange(
  url: URL,
  { method, headers, body, signal, timeoutMs, silenceMs }: HttpRequest,
): Promise<HttpResponse> {
  if (signal?.aborted) throw ConnectError.from(signal.reason, Code.Canceled);
  const library = url.protocol === "https:" ? https : http;
  const request = library.request(url, { method, headers, timeout: silenceMs });
  const cancel = () => request.destroy(ConnectError.from(signal?.reason, Code.Canceled));
  const timeOut = () => request.destroy(new ConnectError("the operation timed out", Code.DeadlineExceeded));
  const timer = timeoutMs && setTimeout(timeOut, timeoutMs);
  if (silenceMs) request.on("timeout", timeOut);
  signal?.addEventListener("abort", cancel);
  try {
    return await new Promise((resolve, reject) => {
      request.on("error", reject).on("response", (response) => {
        const { statusCode: status = 0, headers } = response;
        const chunks: Uint8Array[] = [];
        response.on("error", reject).on("data", (chunk) => chunks.push(chunk));
        response.on("end", () => resolve({ status, headers, body: joined(chunks) }));
      });
      request.end(body);
    });
  } catch (error) {
    // If a name has several addresses and all of them fail, the error itself has no message.
    throw ConnectError.from(error instanceof AggregateError ? error.errors[0] : error);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}

/** Unlike `Buffer.concat`, this shares its `ArrayBuffer` with nothing else, so a handler can pass that on. */
function joined(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let length = 0;
  for (const chunk of chunks) {
    whole.set(chunk, length);
    length += chunk.length;
  }
  return whole;
}
