import { create } from "@bufbuild/protobuf";
import { type Scope, ScopeSchema } from "../gen/albumd/v1/album_pb";

const VIEWS = ["home", "timeline", "reviews", "dead-jobs", "status"] as const;

/** What the URL fragment says. "home" is the timeline of everything, or on a phone the menu. */
export interface Route {
  view: (typeof VIEWS)[number];
  scope?: Scope;
  /** The timeline shows only what came before this time, in milliseconds. */
  until?: number;
  /** The timeline shows only this thread. */
  threadId?: string;
  /** The timeline opens at this message. */
  messageId?: string;
  /** The album whose detail is open beside the view. */
  albumId?: string;
}

export function parseRoute(fragment: string): Route {
  const [path, query] = fragment.replace(/^#\/?/, "").split("?");
  const params = new URLSearchParams(query);
  const conversationId = params.get("conversation");
  const account = { provider: params.get("provider") ?? "", accountId: params.get("account") ?? "" };
  return {
    view: VIEWS.find((view) => view === path) ?? "home",
    scope: conversationId === null ? undefined : create(ScopeSchema, { ...account, conversationId }),
    until: Date.parse(params.get("until") ?? "") || undefined,
    threadId: params.get("thread") || undefined,
    messageId: params.get("message") || undefined,
    albumId: params.get("album") || undefined,
  };
}

export function hrefOf({ view, scope, until, threadId, messageId, albumId }: Route): string {
  const params = new URLSearchParams({
    ...(scope && { provider: scope.provider, account: scope.accountId, conversation: scope.conversationId }),
    ...(until !== undefined && { until: new Date(until).toISOString() }),
    ...(threadId && { thread: threadId }),
    ...(messageId && { message: messageId }),
    ...(albumId && { album: albumId }),
  });
  return `#/${view === "home" ? "" : view}${params.size > 0 ? `?${params}` : ""}`;
}
