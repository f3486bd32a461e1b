import { JobAction } from "albumd/v1";
import { useEffect, useState } from "preact/hooks";
import { filterForTurn, firstDeadTurns, resolveDeadJobs } from "../api/queues";
import { changed } from "../model/bulk-report";
import { totalOf } from "../model/counts";
import type { DeadTurn } from "../model/jobs";
import { useLiveQuery, usePoll, useWorkspace } from "../state/hooks";
import { useQueue } from "../state/queue";
import { useSelection } from "../state/selection";
import { useSettled } from "../state/settled";
import { type BulkAction, BulkBar, SelectBox } from "./Bulk";
import { Choice } from "./Choice";
import { DeadJobCard } from "./DeadJobCard";
import { Empty, ViewHeader } from "./parts";
import { QueueList } from "./QueueParts";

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
  const selection = useSelection(queue.front.data.value?.items ?? [], {
    keyOf,
    queuedAt: ({ first }) => first.updatedAt,
    sizeOf: ({ size }) => size,
  });
  const refresh = () => Promise.all([queue.refresh(), counted.refresh()]);

  const { all, ticked, unticked } = selection;
  const filters = [...(all ? [{ ...filter, time: { until: all.at } }] : []), ...ticked.map(filterForTurn)];
  const exceptJobs = unticked.map(({ first }) => ({
    decisionId: first.decision?.id,
    consumer: first.consumer,
  }));
  const resolve = (action: JobAction, done: string) => async (note: string) =>
    changed(await resolveDeadJobs(api, filters, { action, note, exceptJobs }), "job", done);
  const selected = all ? counts : ticked.map(({ first }) => first);
  const actions: BulkAction[] = [
    { verb: "Dismiss", warning: "No bot will answer them.", run: resolve(JobAction.DISMISS, "dismissed") },
  ];
  if (selected.some((one) => !one.consumerRemoved)) {
    const exception = selected.some((one) => one.consumerRemoved)
      ? " Those of a removed consumer stay here."
      : "";
    const warning = `Their customers will be answered now.${exception}`;
    actions.push({ verb: "Requeue", warning, run: resolve(JobAction.REQUEUE, "requeued") });
  }

  const empty = (
    <Empty
      icon="check"
      title={filter.consumer || filter.errorContains ? "No dead job matches" : "No dead jobs"}
    >
      A job lands here when it runs out of attempts, or when a worker gives up on it.
    </Empty>
  );
  return (
    <>
      <QueueList queue={queue} keyOf={keyOf} empty={empty}>
        {(turn, leave) => (
          <DeadJobCard
            key={turn.first.decision?.id}
            turn={turn}
            leave={leave}
            onChange={refresh}
            selectBox={<SelectBox selection={selection} item={turn} />}
          />
        )}
      </QueueList>
      <BulkBar
        noun="job"
        matching={{ total: totalOf(counts), at: counted.data.value?.countedAt }}
        selection={selection}
        actions={actions}
        onChange={refresh}
      />
    </>
  );
}
