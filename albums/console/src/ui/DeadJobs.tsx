import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { firstDeadTurns, type JobFilter, jobOf, resolveDeadJobs } from "../api/queues";
import { JobAction, type JobStatus } from "../gen/albumd/v1/queue_service_pb";
import { totalOf } from "../model/counts";
import { type DeadTurn, jobTerm } from "../model/jobs";
import { decisionKind, plural } from "../model/wording";
import { useAction } from "../state/action";
import { useLiveQuery, usePoll, useWorkspace } from "../state/hooks";
import { useQueue } from "../state/queue";
import { useSelection } from "../state/selection";
import { useSettled } from "../state/settled";
import { type BulkAction, BulkBar, SelectBox } from "./Bulk";
import { Choice } from "./Choice";
import { Icon } from "./Icon";
import { ActionFailure, Empty, Time, ViewHeader } from "./parts";
import { Ending, QueueList, Subject } from "./QueueParts";

export function DeadJobs() {
  const counts = useWorkspace().counts.data.value?.deadJobs ?? [];
  const [consumer, setConsumer] = useState("");
  const [typed, setTyped] = useState("");
  const filter = { consumer, errorContains: useSettled(typed.trim()) };
  return (
    <>
      <ViewHeader title="Dead jobs" subtitle="Out of attempts, or given up by a worker" />
      <div class="toolbar">
        <input
          type="search"
          aria-label="Cause"
          placeholder="Words in the error"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Choice
          label="Consumer"
          none="Every consumer"
          options={counts.map((of) => [
            of.consumer,
            `${of.consumer}${of.consumerRemoved ? ", removed" : ""} (${of.count})`,
          ])}
          value={consumer}
          onChoose={setConsumer}
        />
      </div>
      <MatchingJobs key={JSON.stringify(filter)} filter={filter} />
    </>
  );
}

const keyOf = ({ key }: DeadTurn) => key;

/** A change to one job of a turn changes them all. */
function filterFor({ first: { decision, consumer } }: DeadTurn): JobFilter {
  return { subject: { case: "decisionId", value: decision?.id ?? "" }, consumer };
}

function MatchingJobs({ filter }: { filter: { consumer: string; errorContains: string } }) {
  const { api } = useWorkspace();
  // A search of the errors reads every dead job, so it is repeated only when the number of dead jobs changes.
  const isSearch = !!filter.errorContains;
  const queue = useQueue((count) => firstDeadTurns(api, filter, count), !isSearch);
  const counted = useLiveQuery(
    () => api.queues.countDeadJobs({ filter }),
    () => false,
  );
  usePoll(() => isSearch || void counted.refresh());
  const allDead = totalOf(useWorkspace().counts.data.value?.deadJobs);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of `allDead` is the reason to read again
  useEffect(() => {
    if (isSearch) void Promise.all([queue.front.refresh(), counted.refresh()]);
  }, [allDead]);
  const counts = counted.data.value?.counts ?? [];
  const selection = useSelection(queue.front.data.value?.items ?? [], keyOf, ({ first }) => first.updatedAt);
  const refresh = () => Promise.all([queue.refresh(), counted.refresh()]);

  const filters = selection.all
    ? [{ ...filter, time: { until: selection.all.at } }]
    : selection.items.map(filterFor);
  const resolve = (action: JobAction) => (note: string) => resolveDeadJobs(api, filters, action, note);
  const selected = selection.all ? counts : selection.items.map(({ first }) => first);
  const actions: BulkAction[] = [
    {
      verb: "Dismiss",
      done: "dismissed",
      warning: "No bot will answer them.",
      run: resolve(JobAction.DISMISS),
    },
  ];
  if (selected.some((one) => !one.consumerRemoved)) {
    const exception = selected.some((one) => one.consumerRemoved)
      ? " Those of a removed consumer stay here."
      : "";
    const warning = `Their customers will be answered now.${exception}`;
    actions.push({ verb: "Requeue", done: "requeued", warning, run: resolve(JobAction.REQUEUE) });
  }

  const empty = (
    <Empty
      icon="check"
      title={filter.consumer || filter.errorContains ? "No dead job matches" : "No dead jobs"}
    >
      A job lands here when it runs out of attempts, or when a worker gives up on it.
    </Empty>
  );
  const ticked = selection.items.reduce((sum, { size }) => sum + size, 0);
  return (
    <>
      <QueueList queue={queue} keyOf={keyOf} empty={empty}>
        {(turn, leave) => (
          <JobCard turn={turn} leave={leave} onChange={refresh}>
            <SelectBox selection={selection} item={turn} />
          </JobCard>
        )}
      </QueueList>
      <BulkBar
        noun="job"
        matching={{ total: totalOf(counts), at: counted.data.value?.countedAt }}
        ticked={ticked}
        selection={selection}
        actions={actions}
        onChange={refresh}
      />
    </>
  );
}

interface CardProps {
  turn: DeadTurn;
  leave: (() => void) | undefined;
  onChange: () => Promise<unknown>;
  children: ComponentChildren;
}

function JobCard({ turn, leave, onChange, children }: CardProps) {
  const { api, mayAct } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const { consumer, consumerRemoved, decision, attempts, updatedAt, scope, lastError } = turn.first;

  const press = (action: JobAction) => () =>
    !leave && run(() => resolveDeadJobs(api, [filterFor(turn)], action, "").then(onChange));
  return (
    <article class="card" aria-label="Dead job">
      <header>
        {children}
        <span class="chip bad">{consumer}</span>
        {consumerRemoved && <span class="chip warn">Removed consumer</span>}
        <span class="muted why">
          Stopped after {plural(attempts, "attempt")}.{turn.size > 1 && ` One turn of ${turn.size} jobs.`}
        </span>
        <Time at={updatedAt} format="dayAndTime" />
      </header>
      <Subject scope={scope} albumId={decision?.albumId ?? ""} decision={decision} />
      <pre>{lastError || "The worker gave no cause."}</pre>
      <footer aria-busy={isBusy}>
        <small>{decision && `${decisionKind(decision.kind).label} · ${decision.id}`}</small>
        {mayAct.value && (
          <button type="button" class="button" aria-disabled={!!leave} onClick={press(JobAction.DISMISS)}>
            Dismiss
          </button>
        )}
        {mayAct.value && !consumerRemoved && (
          <button
            type="button"
            class="button primary"
            aria-disabled={!!leave}
            onClick={press(JobAction.REQUEUE)}
          >
            <Icon name="retry" />
            Requeue
          </button>
        )}
      </footer>
      <ActionFailure failure={failure} />
      {leave && <HowItEnded job={turn.first} leave={leave} />}
    </article>
  );
}

function HowItEnded({ job: { decision, consumer }, leave }: { job: JobStatus; leave: () => void }) {
  const found = useLiveQuery(
    async (api) => ({ job: await jobOf(api, decision?.id ?? "", consumer) }),
    () => false,
  ).data.value;
  if (!found) return null;
  return (
    <Ending stays={false} leave={leave}>
      {found.job ? `Now: ${jobTerm(found.job).label}` : "Its messages were removed."}
    </Ending>
  );
}
