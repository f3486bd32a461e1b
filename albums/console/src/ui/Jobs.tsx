// What the consumers did about an album, a message or a decision.
import { jobsFor } from "../api/reads";
import { type Decision, Origin } from "../gen/albumd/v1/album_pb";
import type { JobStatus } from "../gen/albumd/v1/queue_service_pb";
import { jobKey, jobTerm } from "../model/jobs";
import { touchesAlbum } from "../model/update";
import { useAction } from "../state/action";
import { usePolledQuery, useWorkspace } from "../state/hooks";
import { ActionFailure, Chip } from "./parts";

type Subject = { case: "albumId" | "messageId"; value: string };

export function useJobs(subject: Subject) {
  return usePolledQuery(
    (api) => jobsFor(api, subject),
    (update) => touchesAlbum(update, subject.value),
  );
}

/** A card's jobs. */
export function JobsOf({ subject }: { subject: Subject }) {
  return <JobList jobs={useJobs(subject).data.value ?? []} />;
}

function JobList({ jobs }: { jobs: JobStatus[] }) {
  return jobs.length === 0 ? null : (
    <div class="jobs">
      {jobs.map((job) => (
        <p key={jobKey(job)}>
          <Chip term={jobTerm(job)} />
          <small>
            {job.consumer} · <bdi>{jobTerm(job).meaning}</bdi>
          </small>
        </p>
      ))}
    </div>
  );
}

interface DecisionProps {
  decision: Decision;
  jobs: JobStatus[];
  onOffer: () => Promise<void>;
}

/** A decision's jobs. If it has none, a person can hand it to a consumer. */
export function DecisionJobs({ decision, jobs, onOffer }: DecisionProps) {
  const { api, reviews, mayAct } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  if (jobs.length > 0) return <JobList jobs={jobs} />;
  if (decision.origin === Origin.OUTBOUND) return <small>The account sent this, so no bot gets it.</small>;

  const offer = async (consumer: string) => {
    await api.queues.offerDecision({ key: { case: "decisionId", value: decision.id }, consumer });
    await onOffer();
  };
  return (
    <div class="jobs" aria-busy={isBusy}>
      <p>
        The bot did not get this.
        {mayAct.value &&
          reviews.front.data.value?.consumers.map((consumer) => (
            <button key={consumer} type="button" class="button" onClick={() => run(() => offer(consumer))}>
              Hand it to {consumer}
            </button>
          ))}
      </p>
      <ActionFailure failure={failure} />
    </div>
  );
}
