// How a browser reaches albumd. The `imports` of package.json put node/connection.ts in its place in Node.js.
import type { Interceptor, Transport } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";

/** Gets a path of albumd in one request. It resolves to nothing if that fails in any way. */
export type Download = (path: string, signal?: AbortSignal) => Promise<Uint8Array<ArrayBuffer> | undefined>;

export interface Connection {
  transport: Transport;
  download?: Download;
}

export function connect(baseUrl: string, authorization: string): Connection {
  const authenticate: Interceptor = (next) => (request) => {
    request.header.set("authorization", authorization);
    return next(request);
  };
  return { transport: createGrpcWebTransport({ baseUrl, interceptors: [authenticate] }) };
}
