import { Code } from "@connectrpc/connect";
import { hasCode } from "albumd";
import { JobState, type JobStatus, type Resolution, type Review, ReviewAction } from "albumd/v1";
import { useState } from "preact/hooks";
import { resolutionOf, turnOf } from "../api/queues";
import { likelyConsumer, reviewAdvice } from "../model/advice";
import { obstacleOf } from "../model/bulk-report";
import { useAction } from "../state/action";
import { useLiveQuery, useWorkspace } from "../state/hooks";
import { useNote } from "../state/note";
import { ActionButton, type Attempt, Confirmation, Ending, NoteField } from "./ActionParts";
import { WhatToDo } from "./Background";
import { Choice } from "./Choice";
import { ActionFailure } from "./parts";

interface Props {
  review: Review;
  /** As in `Background`. */
  jobs: JobStatus[];
  /** It is there once the review has left the queue, whoever resolved it. */
  leave: (() => void) | undefined;
  onChange: () => Promise<unknown>;
}

export function ResolveForm({ review, jobs, leave, onChange }: Props) {
  const { api, mayAct, consumers: configured } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const note = useNote(review.id);
  const [attempt, setAttempt] = useState<Attempt>();
  // A job that a review holds can go back only to its own consumer.
  const consumers = configured.filter((name) => !review.consumer || name === review.consumer);
  const [chosen, setChosen] = useState("");
  const consumer = consumers.includes(chosen) ? chosen : (likelyConsumer(consumers, jobs) ?? "");
  const [warnedOf, setWarnedOf] = useState<string>();
  const obstacle = releaseObstacle(review, consumers, consumer);
  const advice = reviewAdvice(review, jobs);

  function finish(hasWon: boolean) {
    setAttempt(hasWon ? "won" : "lost");
    if (hasWon) note.set("");
    return onChange();
  }

  /** A held job outlasts an answer from staff only if it is released by id, which would also repeat a finished one. */
  async function release() {
    const [job] = review.consumer && review.decision ? await turnOf(api, review.decision.id, consumer) : [];
    await (job?.state === JobState.IN_REVIEW ? releaseById() : resolveByFilter(ReviewAction.RELEASE));
  }

  /** With a filter, albumd repeats no job that is done, and says whether this call closed the review. */
  async function resolveByFilter(action: ReviewAction) {
    const to = action === ReviewAction.RELEASE ? consumer : "";
    const request = { filter: { ids: [review.id] }, action, note: note.text, consumer: to };
    const { resolved, skipped } = await api.queues.resolveReviews(request);
    if (skipped[0]?.jobIsDone) setWarnedOf(consumer);
    else if (skipped[0]) throw new Error(obstacleOf(skipped[0]));
    else await finish(resolved > 0);
  }

  async function releaseById() {
    try {
      const request = { id: review.id, action: ReviewAction.RELEASE, note: note.text, consumer };
      const { resolution } = (await api.queues.resolveReview(request)).review ?? {};
      await finish(resolution?.note.trim() === note.text.trim());
    } catch (error) {
      if (!hasCode(error, Code.FailedPrecondition) || !(await resolutionOf(api, review))) throw error;
      await finish(false);
    }
  }

  const isOver = !!leave || !!attempt;
  return (
    <>
      <WhatToDo advice={advice} verb="Release" />
      <div class="action-area">
        {leave && !isBusy && (
          <Ending attempt={attempt} note={note} leave={leave}>
            <HowItEnded review={review} />
          </Ending>
        )}
        {mayAct.value && (
          <div class="field-row" aria-busy={isBusy}>
            <NoteField note={note} readOnly={!!leave} />
            {consumers.length > 1 && (
              <Choice
                label="Consumer"
                none={consumer ? undefined : "Choose a consumer"}
                options={consumers.map((name) => [name, name])}
                value={consumer}
                onChoose={setChosen}
              />
            )}
            <ActionButton
              isMain={advice.main === "dismiss"}
              isOver={isOver}
              onPress={() => run(() => resolveByFilter(ReviewAction.DISMISS))}
            >
              Dismiss
            </ActionButton>
            <ActionButton
              isMain={advice.main === "handOn"}
              disabled={!!obstacle}
              isOver={isOver}
              onPress={() => run(release)}
            >
              {consumer ? `Release to ${consumer}` : "Release"}
            </ActionButton>
          </div>
        )}
        {mayAct.value && obstacle && <small>{obstacle}</small>}
        {warnedOf === consumer && (
          <Confirmation
            yes="Release anyway"
            isBusy={isBusy}
            isOver={isOver}
            onYes={() => run(releaseById)}
            onCancel={() => setWarnedOf(undefined)}
          >
            {consumer} has finished this job. If you release it, the customer may be answered again.
          </Confirmation>
        )}
        <ActionFailure failure={failure} />
      </div>
    </>
  );
}

function releaseObstacle(review: Review, consumers: string[], consumer: string): string | undefined {
  if (consumers.length === 0 && review.consumer) return `Its consumer, ${review.consumer}, has been removed.`;
  if (consumers.length === 0) return "This workspace has no consumer to release to.";
  if (!review.decision) return "There is nothing to release until the album’s first decision.";
  return consumer ? undefined : "No one consumer has answered this, so choose which gets it.";
}

function HowItEnded({ review }: { review: Review }) {
  const found = useLiveQuery(
    async (api) => ({ resolution: await resolutionOf(api, review) }),
    () => false,
  ).data.value;
  if (found?.resolution) return <Verdict resolution={found.resolution} />;
  return found ? "Its messages were removed." : "It has left the queue.";
}

export function Verdict({ resolution: { action, consumer, note } }: { resolution: Resolution }) {
  return (
    <>
      <strong>{action === ReviewAction.RELEASE ? `Released to ${consumer}` : "Dismissed"}</strong>
      {note && <bdi> · {note}</bdi>}
    </>
  );
}
