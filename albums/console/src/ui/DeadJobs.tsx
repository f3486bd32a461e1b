import { useEffect } from "preact/hooks";
import { jobsFor } from "../api/reads";
import type { JobStatus } from "../gen/albumd/v1/queue_service_pb";
import { jobKey, jobTerm } from "../model/jobs";
import { decisionKind, plural } from "../model/wording";
import { useAction } from "../state/action";
import { useLiveQuery, useWorkspace } from "../state/hooks";
import { Icon } from "./Icon";
import { ActionFailure, Empty, Time, ViewHeader } from "./parts";
import { Ending, QueueList, Subject } from "./QueueParts";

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
      <QueueList queue={deadJobs} keyOf={jobKey} empty={empty}>
        {(job, leave) => <JobCard job={job} leave={leave} />}
      </QueueList>
    </>
  );
}

function JobCard({ job, leave }: { job: JobStatus; leave: (() => void) | undefined }) {
  const { api, deadJobs, mayAct } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const { consumer, decision } = job;

  const requeue = async () => {
    await api.queues.requeueJob({ decisionId: decision?.id, consumer });
    await deadJobs.front.refresh();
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
        {mayAct.value && (
          <button
            type="button"
            class="button primary"
            aria-disabled={!!leave}
            onClick={() => !leave && run(requeue)}
          >
            <Icon name="retry" />
            Requeue
          </button>
        )}
      </footer>
      <ActionFailure failure={failure} />
      {leave && <HowItEnded job={job} leave={leave} />}
    </article>
  );
}

function HowItEnded({ job: { decision, consumer }, leave }: { job: JobStatus; leave: () => void }) {
  const subject = { case: "decisionId", value: decision?.id ?? "" } as const;
  const found = useLiveQuery(
    (api) => jobsFor(api, subject, consumer),
    () => false,
  ).data.value;
  if (!found) return null;
  return (
    <Ending stays={false} leave={leave}>
      {found[0] ? `Now: ${jobTerm(found[0]).label}` : "Its messages were removed."}
    </Ending>
  );
}
