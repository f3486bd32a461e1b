import type { Scope } from "../gen/albumd/v1/album_pb";
import { sameScope } from "../model/scope";
import type { Entry } from "../model/timeline";
import { useTimeline, useWorkspace } from "../state/hooks";
import { AlbumCard, MessageCard } from "./Cards";
import { PagedList } from "./PagedList";
import { Empty, ViewHeader } from "./parts";
import type { RowProps } from "./VirtualList";

export function Timeline({ scope }: { scope: Scope | undefined }) {
  const list = useTimeline(scope);
  return (
    <>
      {scope ? (
        <ConversationHeader scope={scope} />
      ) : (
        <ViewHeader title="All activity" subtitle="Every conversation, latest first" />
      )}
      <PagedList
        label="Timeline"
        list={list}
        Row={EntryRow}
        estimatedHeight={300}
        empty={scope ? <EmptyConversation /> : <EmptyWorkspace />}
      />
    </>
  );
}

function ConversationHeader({ scope }: { scope: Scope }) {
  const known = useWorkspace().conversations.items.value.find(({ latest }) => sameScope(latest.scope, scope));
  const { provider, accountId, conversationId } = scope;
  return (
    <ViewHeader
      title={known?.title ?? conversationId}
      subtitle={`${provider} · ${accountId} · ${conversationId}`}
    />
  );
}

function EntryRow({ item, tabIndex }: RowProps<Entry>) {
  return item.kind === "album" ? (
    <AlbumCard album={item.album} tabIndex={tabIndex} />
  ) : (
    <MessageCard message={item.message} tabIndex={tabIndex} />
  );
}

function EmptyWorkspace() {
  return (
    <Empty icon="mosaic" title="Waiting for the first message">
      Point a provider’s webhook at <code>/webhooks/WORKSPACE/SOURCE</code> on the intake port, and albums
      fill in here as they arrive. If you have sent some already, see <code>albumd held list</code>.
    </Empty>
  );
}

function EmptyConversation() {
  return (
    <Empty icon="text" title="Nothing in this conversation">
      Its messages were removed, or this token does not cover it. New ones appear here as they arrive.
    </Empty>
  );
}
