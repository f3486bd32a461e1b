import { useState } from "preact/hooks";
import type { Conversation } from "../model/conversations";
import { totalOf } from "../model/counts";
import { hrefOf, type Route } from "../model/route";
import { useWorkspace } from "../state/hooks";
import { linkToWorkspace, route, workspaceName } from "../state/navigation";
import { useSettled } from "../state/settled";
import { ConnectionLight } from "./Connection";
import { ConversationLink } from "./ConversationLink";
import { Icon, type IconName } from "./Icon";
import { PagedList } from "./PagedList";
import { SearchResults } from "./SearchResults";
import { SignOutButton } from "./SignIn";
import type { RowProps } from "./VirtualList";

export function Sidebar() {
  const { counts, seesEverything } = useWorkspace();
  return (
    <nav class="pane sidebar" aria-label="Views and conversations">
      <header class="pane-header">
        <img src="/icon.svg" alt="" width="26" height="26" />
        <h1 class="brand name">{workspaceName.value || "albumd"}</h1>
        <ConnectionLight />
        <SignOutButton />
      </header>
      <div class="views">
        {workspaceName.value && (
          <a {...linkToWorkspace("")}>
            <Icon name="left" />
            All workspaces
          </a>
        )}
        <ViewLink view="timeline" icon="mosaic" label="All activity" />
        <ViewLink view="reviews" icon="inbox" label="Review queue" counts={counts.data.value?.reviews} />
        <ViewLink view="dead-jobs" icon="alert" label="Dead jobs" counts={counts.data.value?.deadJobs} />
        {seesEverything.value && <ViewLink view="status" icon="pulse" label="Status" />}
      </div>
      <Conversations />
    </nav>
  );
}

function ViewLink(props: {
  view: Route["view"];
  icon: IconName;
  label: string;
  counts?: { count: bigint }[];
}) {
  const { view, icon, label, counts } = props;
  const total = totalOf(counts);
  const open = route.value.view === "home" ? "timeline" : route.value.view;
  return (
    <a href={hrefOf({ view })} aria-current={open === view && !route.value.scope ? "page" : undefined}>
      <Icon name={icon} />
      {label}
      {total > 0 && <span class="badge">{total.toLocaleString("en")}</span>}
    </a>
  );
}

function Conversations() {
  const { conversations } = useWorkspace();
  const [typed, setTyped] = useState("");
  const query = useSettled(typed.trim());

  return (
    <>
      <label class="search">
        <Icon name="search" />
        <input
          type="search"
          aria-label="Search"
          placeholder="Name, number or id"
          maxLength={500}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      {query ? (
        <SearchResults key={query} query={query} />
      ) : (
        <PagedList
          label="Conversations"
          list={conversations}
          items={conversations.items.value}
          Row={ConversationRow}
          estimatedHeight={58}
          empty={<p class="hint">No conversations yet.</p>}
        />
      )}
    </>
  );
}

function ConversationRow({ item, tabIndex }: RowProps<Conversation>) {
  return <ConversationLink message={item.latest} tabIndex={tabIndex} />;
}
