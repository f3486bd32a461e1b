import { useMemo, useState } from "preact/hooks";
import type { QueueFront } from "../api/reads";
import { type Conversation, matchesSearch } from "../model/conversations";
import { hrefOf, type Route } from "../model/route";
import { sameScope } from "../model/scope";
import { summary } from "../model/wording";
import { useWorkspace } from "../state/hooks";
import { route } from "../state/navigation";
import { signOut } from "../state/session";
import { ConnectionLight } from "./Connection";
import { Icon, type IconName } from "./Icon";
import { PagedList } from "./PagedList";
import { Avatar, Time } from "./parts";
import type { RowProps } from "./VirtualList";

export function Sidebar() {
  const { reviews, deadJobs } = useWorkspace();
  return (
    <nav class="pane sidebar" aria-label="Views and conversations">
      <header class="pane-header">
        <img src="/icon.svg" alt="" width="26" height="26" />
        <span class="brand">albumd</span>
        <ConnectionLight />
        <button
          type="button"
          class="icon-button"
          aria-label="Sign out"
          title="Sign out"
          onClick={() => signOut({ refused: false })}
        >
          <Icon name="signOut" />
        </button>
      </header>
      <div class="views">
        <ViewLink view="timeline" icon="mosaic" label="All activity" />
        <ViewLink view="reviews" icon="inbox" label="Review queue" waiting={reviews.front.data.value} />
        <ViewLink view="dead-jobs" icon="alert" label="Dead jobs" waiting={deadJobs.front.data.value} />
      </div>
      <Conversations />
    </nav>
  );
}

function ViewLink(props: {
  view: Route["view"];
  icon: IconName;
  label: string;
  waiting?: QueueFront<unknown>;
}) {
  const { view, icon, label, waiting } = props;
  const open = route.value.view === "home" ? "timeline" : route.value.view;
  return (
    <a href={hrefOf({ view })} aria-current={open === view && !route.value.scope ? "page" : undefined}>
      <Icon name={icon} />
      {label}
      {waiting && waiting.items.length > 0 && (
        <span class="badge">
          {waiting.items.length}
          {waiting.hasMore && "+"}
        </span>
      )}
    </a>
  );
}

function Conversations() {
  const { conversations } = useWorkspace();
  const [search, setSearch] = useState("");
  const all = conversations.items.value;
  const found = useMemo(
    () => (search ? all.filter((one) => matchesSearch(one, search)) : all),
    [all, search],
  );

  return (
    <>
      <label class="search">
        <Icon name="search" />
        <input
          type="search"
          aria-label="Find a conversation"
          placeholder="Find a conversation"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </label>
      <PagedList
        key={search}
        label="Conversations"
        list={conversations}
        items={found}
        Row={ConversationRow}
        estimatedHeight={58}
        empty={
          <p class="hint">{search ? "No conversation has that name or id." : "No conversations yet."}</p>
        }
      />
    </>
  );
}

function ConversationRow({ item: { title, latest }, tabIndex }: RowProps<Conversation>) {
  return (
    <a
      class="conversation"
      href={hrefOf({ view: "timeline", scope: latest.scope })}
      aria-current={sameScope(route.value.scope, latest.scope) ? "page" : undefined}
      tabIndex={tabIndex}
    >
      <Avatar name={title} />
      <bdi class="name">{title}</bdi>
      <Time at={latest.sortTime} format="brief" />
      <span class="preview">
        {latest.albumId && <Icon name="mosaic" />}
        <bdi>{summary(latest)}</bdi>
      </span>
    </a>
  );
}
