import { useMemo, useState } from "preact/hooks";
import { type Row, rowsOf } from "../model/timeline";
import { notesUnder } from "../model/turns";
import { route } from "../state/navigation";
import { useShownDecisions } from "../state/shown-decisions";
import { useTimeline } from "../state/timeline";
import { ChatContext, ChatRow } from "./ChatRow";
import { PagedList } from "./PagedList";
import { Empty } from "./parts";
import { Reveal } from "./Quote";
import { TimelineHeader } from "./TimelineHeader";

/** A conversation, or all of them, as a chat that opens at its latest message. */
export function Timeline() {
  const { threadId, messageId } = route.value;
  return <Chat key={JSON.stringify([threadId, messageId])} />;
}

function Chat() {
  const { scope, until, threadId, messageId } = route.value;
  const { list, conversation } = useTimeline(route.value);
  const entries = list.items.value;
  const rows = useMemo(() => rowsOf(entries, { until, threadId }), [entries, until, threadId]);
  const { sought, reveal } = useSought(rows, messageId);

  const decisions = useShownDecisions();
  const statuses = decisions.statuses.value;
  const chat = useMemo(() => {
    const drawn = rows.filter(({ key }) => statuses.has(key));
    return { decisions, statuses, notes: notesUnder(drawn, statuses), soughtKey: sought?.key };
  }, [rows, decisions, statuses, sought]);

  const empty = until || threadId ? <NothingSoEarly /> : scope ? <EmptyConversation /> : <EmptyWorkspace />;
  return (
    <ChatContext.Provider value={chat}>
      <TimelineHeader
        conversation={conversation.data.value}
        onPause={() => Promise.all([conversation.refresh(), decisions.refresh()])}
      />
      <Reveal.Provider value={reveal}>
        <PagedList
          label="Timeline"
          list={list}
          items={rows}
          Row={ChatRow}
          estimatedHeight={120}
          empty={empty}
          fromBottom
          sought={sought}
        />
      </Reveal.Provider>
    </ChatContext.Provider>
  );
}

/** The row that a link or a quote has led to. It is a new object each time, even if it is the same row. */
function useSought(rows: readonly Row[], linkedId: string | undefined) {
  const [wanted, setWanted] = useState({ id: linkedId });
  const keyOf = (id: string) => rows.findLast(({ messages }) => messages.some((one) => one.id === id))?.key;
  const key = wanted.id && keyOf(wanted.id);
  const sought = useMemo(() => (key ? { key, wanted } : undefined), [key, wanted]);

  function reveal(id: string): boolean {
    const isHere = !!keyOf(id);
    if (isHere) setWanted({ id });
    return isHere;
  }

  return { sought, reveal };
}

function NothingSoEarly() {
  return (
    <Empty icon="clock" title="Nothing here">
      No message is that old, or in that thread.
    </Empty>
  );
}

function EmptyWorkspace() {
  return (
    <Empty icon="mosaic" title="Waiting for the first message">
      Point a provider’s webhook at <code>/webhooks/WORKSPACE/SOURCE</code> on the intake port, and messages
      show here as they arrive. If you have sent some already, see <code>albumd held list</code>.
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
