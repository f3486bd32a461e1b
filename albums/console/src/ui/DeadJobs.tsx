import { useEffect } from "preact/hooks";
import type { JobStatus } from "../gen/albumd/v1/queue_service_pb";
import { decisionKind, plural } from "../model/wording";
import { useAction } from "../state/action";
import { useWorkspace } from "../state/hooks";
import { Icon } from "./Icon";
import { Empty, Time, ViewHeader } from "./parts";
import { ActionFailure, type Done, QueueList, Subject } from "./QueueParts";

export function DeadJobs() {
  const { deadJobs } = useWorkspace();
  useEffect(() => void deadJobs.front.refresh(), [deadJobs]);
  const empty = (
    <Empty icon="check" title="No dead jobs">
      A job lands here when it runs out of attempts, or when a worker gives up on it.
    </Empty>
  );
  return (
    <>
      <ViewHeader title="Dead jobs" subtitle="Out of attempts, or given up by a worker" />
      <QueueList queue={deadJobs} empty={empty}>
        {({ items }, done) =>
          items.map((job) => <JobCard key={`${job.decision?.id}/${job.consumer}`} job={job} done={done} />)
        }
      </QueueList>
    </>
  );
}

function JobCard({ job, done }: { job: JobStatus; done: Done }) {
  const { api } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const { consumer, decision } = job;

  const requeue = async () => {
    await api.queues.requeueJob({ decisionId: decision?.id, consumer });
    await done(`Requeued for ${consumer}.`);
  };

  return (
    <article class="card" aria-label="Dead job">
      <header>
        <span class="chip bad">{consumer}</span>
        <span class="muted why">Stopped after {plural(job.attempts, "attempt")}.</span>
        <Time at={job.updatedAt} format="dayAndTime" />
      </header>
      <Subject scope={job.scope} albumId={decision?.albumId ?? ""} decision={decision} />
      <pre>{job.lastError || "The worker gave no cause."}</pre>
      <footer aria-busy={isBusy}>
        <small>{decision && `${decisionKind(decision.kind).label} · ${decision.id}`}</small>
        <button type="button" class="button primary" onClick={() => run(requeue)}>
          <Icon name="retry" />
          Requeue
        </button>
      </footer>
      <ActionFailure failure={failure} />
    </article>
  );
}
