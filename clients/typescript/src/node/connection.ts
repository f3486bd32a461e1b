// How Node.js reaches albumd. Streams go by `fetch`, as in a browser. Other calls and whole files go by `node:http`,
// which halves a worker's processor time. `@connectrpc/connect-node` saves only a quarter, and needs Node.js 22.
import { LONGEST_SILENCE_MS } from "../calls.js";
import { type Connection, connect as connectByFetch, type Download } from "../connection.js";
import { exchange } from "./http.js";
import { unaryCalls } from "./unary.js";

export function connect(baseUrl: string, authorization: string): Connection {
  const { stream } = connectByFetch(baseUrl, authorization).transport;
  const download: Download = (path, signal) =>
    exchange(new URL(baseUrl + path), { signal, silenceMs: LONGEST_SILENCE_MS }).then(
      ({ status, body }) => (status === 200 ? body : undefined),
      () => undefined,
    );
  return { transport: { unary: unaryCalls(baseUrl, authorization), stream }, download };
}
