import { timelinePage } from "../api/reads";
import type { Conversation } from "../gen/albumd/v1/album_service_pb";
import type { Route } from "../model/route";
import { type Entry, updateTimeline } from "../model/timeline";
import { touchesScope, type Update } from "../model/update";
import { useConstant, useFeed, usePolledQuery, useWorkspace } from "./hooks";
import { LiveList } from "./live-list";
import type { Query } from "./query";

interface Timeline {
  list: LiveList<Entry>;
  /** Its other ids and its pause. The timeline of the whole workspace has none. */
  conversation: Query<Conversation | undefined>;
}

/** One conversation's timeline, or with no scope the whole workspace's. */
export function useTimeline({ scope, until, threadId }: Route): Timeline {
  const { api } = useWorkspace();
  const conversation = usePolledQuery(
    async () => scope && (await api.albums.listConversations({ scope, pageSize: 1 })).conversations[0],
    // A message from staff may begin a pause.
    (update) => !!scope && touchesScope(update, scope),
  );
  const list = useConstant(
    () => new LiveList((token) => timelinePage(api, { scope, until, threadId }, token), updateTimeline),
  );

  function belongs(update: Update): boolean {
    if (!scope) return true;
    const ids = [scope.conversationId, ...idsOf(conversation.data.peek())];
    return ids.some((conversationId) => touchesScope(update, { ...scope, conversationId }));
  }

  useFeed(
    () => void list.reload(),
    (updates) => list.apply(updates.filter(belongs)),
  );
  return { list, conversation };
}

/** One person can have several, and a message is stored under any of them. */
export function idsOf(conversation: Conversation | undefined): string[] {
  return conversation?.scope ? [conversation.scope.conversationId, ...conversation.otherIds] : [];
}
