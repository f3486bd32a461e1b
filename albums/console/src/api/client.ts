import type { CallOptions } from "@connectrpc/connect";
import { Client } from "albumd";

export interface Api extends Pick<Client, "admin" | "queues" | "status" | "retry" | "watch"> {
  albums: Omit<Client["albums"], "watch" | "readMedia">;
}

const CALL_TIMEOUT_MS = 20_000;

type Call = (request: never, options?: CallOptions) => unknown;

/** The albumd that served this page. No call waits for ever, and `onFailure` hears of each one that fails. */
export function connect(token: string, workspace: string, onFailure: (error: unknown) => void): Api {
  // The name comes from the address bar. This leaves a valid one as it is, and fits any other into a header.
  const client = new Client(location.origin, token, { workspace: encodeURIComponent(workspace) });
  const guard =
    (call: Call): Call =>
    async (request, options) => {
      try {
        return await call(request, { timeoutMs: CALL_TIMEOUT_MS, ...options });
      } catch (error) {
        onFailure(error);
        throw error;
      }
    };
  const guarded = <T extends Record<string, Call>>(service: T) =>
    Object.fromEntries(Object.entries(service).map(([name, call]) => [name, guard(call)])) as T;
  return {
    admin: guarded(client.admin),
    albums: guarded(client.albums),
    queues: guarded(client.queues),
    status: guarded(client.status),
    retry: client.retry.bind(client),
    watch: client.watch.bind(client),
  };
}
