import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { firstReviews } from "../api/reads";
import { type Resolution, type Review, ReviewAction } from "../gen/albumd/v1/queue_service_pb";
import { plural, reviewCause } from "../model/wording";
import { useAction } from "../state/action";
import { useConstant, useWorkspace } from "../state/hooks";
import { Queue } from "../state/queue";
import { Chip, Empty, Time, ViewHeader } from "./parts";
import { ActionFailure, type Done, QueueList, Subject } from "./QueueParts";

export function Reviews() {
  const [showResolved, setShowResolved] = useState(false);
  return (
    <>
      <ViewHeader title="Review queue" subtitle="What needs a person, oldest first">
        <div class="segments">
          <button type="button" aria-pressed={!showResolved} onClick={() => setShowResolved(false)}>
            Open
          </button>
          <button type="button" aria-pressed={showResolved} onClick={() => setShowResolved(true)}>
            Resolved
          </button>
        </div>
      </ViewHeader>
      {showResolved ? <ResolvedReviews /> : <OpenReviews />}
    </>
  );
}

function OpenReviews() {
  const { reviews } = useWorkspace();
  useEffect(() => void reviews.front.refresh(), [reviews]);
  const empty = (
    <Empty icon="check" title="Nothing to review">
      Flagged albums wait here, as do jobs that may have been done already, and late messages when{" "}
      <code>late_items = "review"</code>.
    </Empty>
  );
  return (
    <QueueList queue={reviews} empty={empty}>
      {({ items, consumers }, done) =>
        items.map((review) => (
          <ReviewCard key={review.id} review={review}>
            <ResolveForm review={review} consumers={consumers} done={done} />
          </ReviewCard>
        ))
      }
    </QueueList>
  );
}

function ResolvedReviews() {
  const { api } = useWorkspace();
  const queue = useConstant(() => new Queue((pageCount) => firstReviews(api, true, pageCount)));
  useEffect(() => void queue.front.refresh(), [queue]);
  const empty = (
    <Empty icon="inbox" title="No resolved reviews">
      A review moves here, with its note, once someone releases or dismisses it.
    </Empty>
  );
  return (
    <QueueList queue={queue} empty={empty}>
      {({ items }) =>
        items.map((review) => (
          <ReviewCard key={review.id} review={review}>
            {review.resolution && <Verdict resolution={review.resolution} />}
          </ReviewCard>
        ))
      }
    </QueueList>
  );
}

function ReviewCard({ review, children }: { review: Review; children: ComponentChildren }) {
  const cause = reviewCause(review.cause);
  return (
    <article class="card" aria-label={cause.label}>
      <header>
        <Chip term={cause} />
        <span class="muted why">{cause.meaning}</span>
        <Time at={review.createdAt} format="dayAndTime" />
      </header>
      <Subject
        key={review.decision?.id}
        scope={review.scope}
        albumId={review.albumId}
        decision={review.decision}
      />
      {review.restOfTurn.length > 0 && (
        <small>
          Its turn has {plural(review.restOfTurn.flatMap((part) => part.messageIds).length, "more message")}.
          This review covers the whole turn.
        </small>
      )}
      {children}
    </article>
  );
}

function ResolveForm({ review, consumers, done }: { review: Review; consumers: string[]; done: Done }) {
  const { api } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const [note, setNote] = useState("");
  const [consumer, setConsumer] = useState(review.consumer || (consumers[0] ?? ""));
  const obstacle = releaseObstacle(review, consumer);

  const dismiss = async () => {
    await api.queues.resolveReview({ id: review.id, action: ReviewAction.DISMISS, note });
    await done("Review dismissed.");
  };
  const release = async () => {
    await api.queues.resolveReview({ id: review.id, action: ReviewAction.RELEASE, note, consumer });
    await done(`Released to ${consumer}.`);
  };

  return (
    <>
      <div class="field-row" aria-busy={isBusy}>
        <input
          aria-label="Note"
          placeholder="Note (optional)"
          maxLength={1000}
          value={note}
          onInput={(event) => setNote(event.currentTarget.value)}
        />
        {consumers.length > 1 && (
          <select
            aria-label="Consumer"
            value={consumer}
            onChange={(event) => setConsumer(event.currentTarget.value)}
          >
            {consumers.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <button type="button" class="button" onClick={() => run(dismiss)}>
          Dismiss
        </button>
        <button type="button" class="button primary" disabled={!!obstacle} onClick={() => run(release)}>
          {consumer ? `Release to ${consumer}` : "Release"}
        </button>
      </div>
      {obstacle && <small>{obstacle}</small>}
      <ActionFailure failure={failure} />
    </>
  );
}

function releaseObstacle(review: Review, consumer: string): string | undefined {
  if (!consumer) return "This workspace has no consumer to release to.";
  return review.decision ? undefined : "There is nothing to release until the album’s first decision.";
}

function Verdict({ resolution: { action, consumer, note, resolvedAt } }: { resolution: Resolution }) {
  return (
    <footer>
      <p class="text">
        <strong>{action === ReviewAction.RELEASE ? `Released to ${consumer}` : "Dismissed"}</strong>
        {note && <bdi> · {note}</bdi>}
      </p>
      <Time at={resolvedAt} format="dayAndTime" />
    </footer>
  );
}
