import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { lastResolvedReviews } from "../api/reads";
import type { Review } from "../gen/albumd/v1/queue_service_pb";
import { plural, reviewCause } from "../model/wording";
import { useConstant, usePoll, useWorkspace } from "../state/hooks";
import { Queue } from "../state/queue";
import { Chip, Empty, Time, ViewHeader } from "./parts";
import { QueueList, QueuePages, Subject } from "./QueueParts";
import { ResolveForm, Verdict } from "./ResolveForm";

export function Reviews() {
  const [showResolved, setShowResolved] = useState(false);
  return (
    <>
      <ViewHeader
        title="Review queue"
        subtitle={showResolved ? "What was done, newest first" : "What needs a person, oldest first"}
      >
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
    <QueueList queue={reviews} keyOf={(review) => review.id} empty={empty}>
      {(review, leave) => (
        <ReviewCard review={review}>
          <ResolveForm review={review} leave={leave} />
        </ReviewCard>
      )}
    </QueueList>
  );
}

function ResolvedReviews() {
  const { api } = useWorkspace();
  const queue = useConstant(() => new Queue((pageCount) => lastResolvedReviews(api, pageCount)));
  useEffect(() => void queue.front.refresh(), [queue]);
  usePoll(() => void queue.front.refresh());
  const empty = (
    <Empty icon="inbox" title="No resolved reviews">
      A review moves here, with its note, once someone releases or dismisses it.
    </Empty>
  );
  return (
    <QueuePages queue={queue} empty={empty}>
      {queue.front.data.value?.items.map((review) => (
        <ReviewCard key={review.id} review={review}>
          <footer>
            <p class="text">{review.resolution && <Verdict resolution={review.resolution} />}</p>
            <Time at={review.resolution?.resolvedAt} format="dayAndTime" />
          </footer>
        </ReviewCard>
      ))}
    </QueuePages>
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
