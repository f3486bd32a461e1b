// Naming a call's workspace, which a token that is for all workspaces must do.
import type { CallOptions } from "@connectrpc/connect";

const WORKSPACE = "albumd-workspace";

type Call = (request: never, options?: CallOptions) => unknown;

/** The same generated client, whose calls name the workspace unless they name one themselves. */
export function inWorkspace<T extends Record<string, Call>>(client: T, workspace: string): T {
  if (!workspace) return client;
  const named = ([name, call]: [string, Call]): [string, Call] => [
    name,
    (request, options) => {
      const headers = new Headers(options?.headers);
      if (!headers.has(WORKSPACE)) headers.set(WORKSPACE, workspace);
      return call(request, { ...options, headers });
    },
  ];
  return Object.fromEntries(Object.entries(client).map(named)) as T;
}
