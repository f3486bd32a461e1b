import { Code } from "@connectrpc/connect";
import { useState } from "preact/hooks";
import { hasCode } from "../api/errors";
import { jobOf, resolutionOf } from "../api/queues";
import { JobState, type Resolution, type Review, ReviewAction } from "../gen/albumd/v1/queue_service_pb";
import { useAction } from "../state/action";
import { useLiveQuery, useWorkspace } from "../state/hooks";
import { ActionFailure } from "./parts";
import { Ending } from "./QueueParts";

interface Props {
  review: Review;
  /** It is there once the review has left the queue, whoever resolved it. */
  leave: (() => void) | undefined;
  onChange: () => Promise<unknown>;
}

export function ResolveForm({ review, leave, onChange }: Props) {
  const { api, mayAct, consumers: configured } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  // A job that a review holds can go back only to its own consumer.
  const consumers = configured.filter((name) => !review.consumer || name === review.consumer);
  const [note, setNote] = useState("");
  const [chosen, setChosen] = useState("");
  const consumer = consumers.includes(chosen) ? chosen : (consumers[0] ?? "");
  const [warnedOf, setWarnedOf] = useState<string>();
  const obstacle = releaseObstacle(review, consumer);

  async function resolve(action: ReviewAction) {
    try {
      const to = action === ReviewAction.RELEASE ? consumer : "";
      await api.queues.resolveReview({ id: review.id, action, note, consumer: to });
    } catch (error) {
      // If someone else was first, the card is about to say what they did.
      if (!hasCode(error, Code.FailedPrecondition) || !(await resolutionOf(api, review))) throw error;
    }
    await onChange();
  }

  /** The first press goes by a filter, because albumd then repeats no job that is done, however lately. */
  async function release() {
    if (warnedOf === consumer) return resolve(ReviewAction.RELEASE);
    const request = { filter: { ids: [review.id] }, action: ReviewAction.RELEASE, note, consumer };
    const [skipped] = (await api.queues.resolveReviews(request)).skipped;
    if (skipped?.jobIsDone) return setWarnedOf(consumer);
    if (skipped && (await jobOf(api, review.decision?.id ?? "", consumer))?.state === JobState.IN_REVIEW)
      throw new Error("Another review in this queue holds its job. Resolve that one first.");
    if (skipped) throw new Error(skipped.cause);
    await onChange();
  }

  // The second click of a double click must not answer the warning that the first one brought.
  const press = (action: () => Promise<void>) => (event: MouseEvent) =>
    !leave && event.detail < 2 && run(action);
  const isWarned = warnedOf === consumer;
  const ending = leave && <HowItEnded review={review} ownNote={note} leave={leave} />;
  if (!mayAct.value) return ending;
  return (
    <>
      <div class="field-row" aria-busy={isBusy}>
        <input
          aria-label="Note"
          placeholder="Note (optional)"
          maxLength={1000}
          readOnly={!!leave}
          value={note}
          onInput={(event) => setNote(event.currentTarget.value)}
        />
        {consumers.length > 1 && (
          <select
            aria-label="Consumer"
            value={consumer}
            onChange={(event) => setChosen(event.currentTarget.value)}
          >
            {consumers.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <button
          type="button"
          class="button"
          aria-disabled={!!leave}
          onClick={press(() => resolve(ReviewAction.DISMISS))}
        >
          Dismiss
        </button>
        <button
          type="button"
          class="button primary"
          disabled={!!obstacle}
          aria-disabled={!!leave}
          onClick={press(release)}
        >
          {isWarned ? "Release anyway" : consumer ? `Release to ${consumer}` : "Release"}
        </button>
      </div>
      {obstacle && <small>{obstacle}</small>}
      {isWarned && (
        <p class="callout warn" role="alert">
          {consumer} has finished this job. If you release it, the customer may be answered again.
        </p>
      )}
      <ActionFailure failure={failure} />
      {ending}
    </>
  );
}

function releaseObstacle(review: Review, consumer: string): string | undefined {
  if (!consumer && review.consumer) return `Its consumer, ${review.consumer}, has been removed.`;
  if (!consumer) return "This workspace has no consumer to release to.";
  return review.decision ? undefined : "There is nothing to release until the album’s first decision.";
}

function HowItEnded({ review, ownNote, leave }: { review: Review; ownNote: string; leave: () => void }) {
  const found = useLiveQuery(
    async (api) => ({ resolution: await resolutionOf(api, review) }),
    () => false,
  ).data.value;
  if (!found) return null;
  const isNoteLost = ownNote.trim() !== "" && ownNote.trim() !== found.resolution?.note.trim();
  return (
    <Ending stays={isNoteLost} leave={leave}>
      {found.resolution ? <Verdict resolution={found.resolution} /> : "Its messages were removed."}
      {isNoteLost && " — Your note was not saved, and is still below."}
    </Ending>
  );
}

export function Verdict({ resolution: { action, consumer, note } }: { resolution: Resolution }) {
  return (
    <>
      <strong>{action === ReviewAction.RELEASE ? `Released to ${consumer}` : "Dismissed"}</strong>
      {note && <bdi> · {note}</bdi>}
    </>
  );
}
