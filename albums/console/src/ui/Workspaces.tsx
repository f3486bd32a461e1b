// What an operator sees first: every workspace with its health.
import { useEffect, useMemo, useState } from "preact/hooks";
import { healthTerm, inTrouble, rowsAt, sumUp, type WorkspaceRow } from "../model/health";
import { plural } from "../model/wording";
import { useConstant } from "../state/hooks";
import { linkToWorkspace } from "../state/navigation";
import type { WorkspaceList } from "../state/workspace-list";
import { Segments } from "./Choice";
import { OfflineNotice } from "./Connection";
import { Avatar, Chip, Empty, Loading } from "./parts";
import { Refusal } from "./Refusal";
import { SignOutButton } from "./SignIn";
import { type RowProps, VirtualList } from "./VirtualList";

export function Workspaces({ list }: { list: WorkspaceList }) {
  const [refusal, setRefusal] = useState<unknown>();
  useEffect(() => {
    const stop = new AbortController();
    list.run(stop.signal).catch((error) => {
      if (!stop.signal.aborted) setRefusal(error);
      stop.abort();
    });
    return () => stop.abort();
  }, [list]);
  if (refusal) return <Refusal error={refusal} />;

  const rows = list.rows.value;
  return (
    <main class="pane workspaces">
      <OfflineNotice isOffline={list.isOffline.value} />
      <header class="pane-header">
        <img src="/icon.svg" alt="" width="26" height="26" />
        <h1 class="brand">Workspaces</h1>
        <SignOutButton />
      </header>
      {rows ? <Listing list={list} rows={rows} /> : <Loading />}
    </main>
  );
}

function Listing({ list, rows }: { list: WorkspaceList; rows: readonly WorkspaceRow[] }) {
  const { query, showsOnlyTrouble, order } = list;
  const Row = useConstant(() => (props: RowProps<WorkspaceRow>) => (
    <WorkspaceLink {...props} onScreen={order.onScreen} />
  ));
  const troubled = useMemo(() => inTrouble(rows), [rows]);
  const wanted = query.value.trim().toLowerCase();
  const chosen = showsOnlyTrouble.value ? troubled : rows;
  const items = useMemo(
    () => chosen.filter(({ key }) => key.toLowerCase().includes(wanted)),
    [chosen, wanted],
  );

  return (
    <>
      <section class="overview" aria-label="Summary">
        <Verdict rows={rows} />
        <p class="muted">{sumUp(rows)}</p>
        <div class="field-row">
          <input
            type="search"
            aria-label="Find a workspace"
            placeholder="Find a workspace"
            value={query.value}
            onInput={(event) => {
              query.value = event.currentTarget.value;
            }}
          />
          <Segments
            labels={["All", `With problems (${troubled.length.toLocaleString("en")})`]}
            isOn={showsOnlyTrouble.value}
            onChange={(isOn) => {
              showsOnlyTrouble.value = isOn;
            }}
          />
        </div>
      </section>
      <VirtualList
        key={`${showsOnlyTrouble.value} ${wanted}`}
        label="Workspaces"
        items={items}
        Row={Row}
        estimatedHeight={68}
        onNearEnd={undefined}
      >
        {items.length === 0 && (
          <Empty icon="search" title={rows.length === 0 ? "No workspaces yet" : "No workspace matches"}>
            Add one with <code>albumd workspace put NAME</code>.
          </Empty>
        )}
      </VirtualList>
    </>
  );
}

function Verdict({ rows }: { rows: readonly WorkspaceRow[] }) {
  const [faults, work] = [rowsAt("fault", rows).length, rowsAt("work", rows).length];
  if (faults > 0) return <p class="callout bad">Something does not work in {plural(faults, "workspace")}.</p>;
  if (work > 0) return <p class="callout warn">Work waits for a person in {plural(work, "workspace")}.</p>;
  if (rowsAt("unchecked", rows).length > 0) return <p class="callout plain">No problem so far.</p>;
  return <p class="callout good">All is well.</p>;
}

function WorkspaceLink({
  item: { key, health },
  tabIndex,
  onScreen,
}: RowProps<WorkspaceRow> & { onScreen: Set<string> }) {
  useEffect(() => {
    onScreen.add(key);
    return () => void onScreen.delete(key);
  }, [onScreen, key]);
  return (
    <a class="workspace" tabIndex={tabIndex} {...linkToWorkspace(key)}>
      <Avatar name={key} />
      <div class="titles">
        <span class="name">{key}</span>
        <small>
          {health.summary || (health.waitingJobs > 0 && plural(health.waitingJobs, "waiting job"))}
        </small>
      </div>
      <Chip term={healthTerm(health)} />
    </a>
  );
}
