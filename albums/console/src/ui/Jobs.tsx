// What the consumers did about an album, a message or a decision.
import { decisionsOn } from "../api/queues";
import { DecisionKind } from "../gen/albumd/v1/album_pb";
import type { DecisionStatus, JobStatus } from "../gen/albumd/v1/queue_service_pb";
import { jobTerm, mayNeedAnAnswer, noJobTerm } from "../model/jobs";
import { touchesAlbum } from "../model/update";
import { plural, type Term } from "../model/wording";
import { useAction } from "../state/action";
import { usePolledQuery, useWorkspace } from "../state/hooks";
import { ActionFailure, Chip } from "./parts";

export function useDecisions(subject: { case: "albumId" | "messageId"; value: string }) {
  return usePolledQuery(
    (api) => decisionsOn(api, subject),
    (update) =>
      touchesAlbum(update, subject.value) || (update.case === "message" && update.value.id === subject.value),
  );
}

interface Props {
  status: DecisionStatus;
  /** It is shown apart from its decision, so it says by itself if its messages came late. */
  isOnCard?: boolean;
  /** The card above is a later part of the same turn, and tells its answer. */
  isToldAbove?: boolean;
  onOffer: () => Promise<void>;
}

/** A decision's jobs. If it has none, a person can hand it to a consumer. */
export function DecisionJobs({
  status: { decision, jobs, whyNoJob },
  isOnCard,
  isToldAbove,
  onOffer,
}: Props) {
  const workspace = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const isLate = decision?.kind !== DecisionKind.INITIAL && decision?.kind !== DecisionKind.STANDALONE;
  const subject = isOnCard && isLate ? plural(decision?.messageIds.length ?? 0, "late message") : undefined;
  const mayOffer = jobs.length === 0 && mayNeedAnAnswer(whyNoJob) && workspace.mayAct.value;

  const offer = async (consumer: string) => {
    await workspace.api.queues.offerDecision({
      key: { case: "decisionId", value: decision?.id ?? "" },
      consumer,
    });
    await onOffer();
  };
  return (
    <div class="jobs">
      {jobs.map((job) => (
        <JobLine key={job.consumer} job={job} subject={subject} isToldAbove={isToldAbove} />
      ))}
      {jobs.length === 0 && <Line term={noJobTerm(whyNoJob, decision?.kind)} facts={[subject]} />}
      {mayOffer && (
        <p aria-busy={isBusy}>
          {workspace.consumers.map((consumer) => (
            <button key={consumer} type="button" class="button" onClick={() => run(() => offer(consumer))}>
              Hand it to {consumer}
            </button>
          ))}
        </p>
      )}
      <ActionFailure failure={failure} />
    </div>
  );
}

function JobLine({
  job,
  subject,
  isToldAbove,
}: Pick<Props, "isToldAbove"> & { job: JobStatus; subject: string | undefined }) {
  const { consumer, turn } = job;
  const term = jobTerm(job);
  if (!turn) return <Line term={term} facts={[subject, consumer]} />;
  const place = `part ${turn.position} of ${turn.size} of one turn`;
  return <Line term={isToldAbove ? { ...term, meaning: "" } : term} facts={[consumer, place]} />;
}

export function Line({ term, facts }: { term: Term; facts: (string | undefined)[] }) {
  return (
    <p>
      <Chip term={term} />
      <small>{facts.filter(Boolean).join(" · ")}</small>
      {term.meaning && <bdi class="meaning">{term.meaning}</bdi>}
    </p>
  );
}
