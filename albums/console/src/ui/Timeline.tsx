import { useSignal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { hrefOf } from "../model/route";
import { endOfDay, lastDayBefore, timeFormats } from "../model/time";
import { threadOf } from "../model/timeline";
import { useTimeline, useWorkspace } from "../state/hooks";
import { route } from "../state/navigation";
import { EntryRow, Turns } from "./EntryRow";
import { PagedList } from "./PagedList";
import { Empty, ViewHeader } from "./parts";

export function Timeline() {
  const { scope, until, threadId } = route.value;
  const list = useTimeline(route.value);
  const all = list.items.value;
  const ids = useSignal<ReadonlyMap<string, string>>(new Map());
  const turns = useMemo(() => {
    const entries = all.filter(
      (entry) => entry.sortTime < (until ?? Infinity) && (!threadId || threadOf(entry) === threadId),
    );
    return { entries, ids };
  }, [all, until, threadId, ids]);

  const empty = until || threadId ? <NothingSoEarly /> : scope ? <EmptyConversation /> : <EmptyWorkspace />;
  return (
    <Turns.Provider value={turns}>
      <Header />
      <PagedList
        label="Timeline"
        list={list}
        items={turns.entries}
        Row={EntryRow}
        estimatedHeight={300}
        empty={empty}
        pagesOnRequest={!!threadId}
      />
    </Turns.Provider>
  );
}

function Header() {
  const { names } = useWorkspace();
  const { scope, until, threadId } = route.value;
  const [isChoosingDate, setChoosingDate] = useState(false);
  const subtitle = scope
    ? `${scope.provider} · ${scope.accountId} · ${scope.conversationId}`
    : "Every conversation, latest first";
  return (
    <>
      <ViewHeader title={scope ? names.of(scope) : "All activity"} subtitle={subtitle}>
        <button
          type="button"
          class="button"
          aria-expanded={isChoosingDate}
          onClick={() => setChoosingDate(!isChoosingDate)}
        >
          Jump to date
        </button>
      </ViewHeader>
      {isChoosingDate && <DateForm />}
      {(until || threadId) && (
        <p class="toolbar">
          <span>
            Showing {threadId ? <bdi>thread {threadId}</bdi> : "messages"}
            {until && ` up to ${timeFormats.exact(new Date(until - 1))}`}
          </span>
          <a class="link" href={hrefOf({ view: "timeline", scope })}>
            Show everything
          </a>
        </p>
      )}
    </>
  );
}

function DateForm() {
  const [day, setDay] = useState(lastDayBefore(route.value.until ?? Date.now()));

  function submit(event: Event) {
    event.preventDefault();
    location.hash = hrefOf({ ...route.value, view: "timeline", until: endOfDay(day) });
  }

  return (
    <form class="toolbar" onSubmit={submit}>
      <input
        type="date"
        aria-label="Date"
        required
        max="9999-12-30"
        value={day}
        onInput={(event) => setDay(event.currentTarget.value)}
      />
      <button type="submit" class="button primary">
        Go
      </button>
    </form>
  );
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
