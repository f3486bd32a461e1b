import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { filtersFor, firstReviews, resolveReviews } from "../api/queues";
import {
  type Review,
  ReviewAction,
  type ReviewCause,
  ReviewCauseSchema,
} from "../gen/albumd/v1/queue_service_pb";
import { totalOf } from "../model/counts";
import { plural, reviewCause } from "../model/wording";
import { useWorkspace } from "../state/hooks";
import { useQueue } from "../state/queue";
import { useSelection } from "../state/selection";
import { type BulkAction, BulkBar, SelectBox } from "./Bulk";
import { Choice } from "./Choice";
import { Chip, Empty, Time, ViewHeader } from "./parts";
import { QueueList, QueuePages, Subject } from "./QueueParts";
import { ResolveForm, Verdict } from "./ResolveForm";

/** Zero and the empty name match everything. */
interface Filter {
  cause: ReviewCause;
  consumer: string;
}

const CAUSES: ReviewCause[] = ReviewCauseSchema.values.map(({ number }) => number).filter(Boolean);

function useOpenCount(): (filter: Filter) => number {
  const counts = useWorkspace().counts.data.value?.reviews ?? [];
  return ({ cause, consumer }) =>
    totalOf(counts.filter((of) => (!cause || of.cause === cause) && (!consumer || of.consumer === consumer)));
}

export function Reviews() {
  const [showResolved, setShowResolved] = useState(false);
  const [filter, setFilter] = useState<Filter>({ cause: 0, consumer: "" });
  const List = showResolved ? ResolvedReviews : OpenReviews;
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
      <Filters filter={filter} withCounts={!showResolved} onChange={setFilter} />
      <List key={JSON.stringify(filter)} filter={filter} />
    </>
  );
}

function Filters({
  filter,
  withCounts,
  onChange,
}: {
  filter: Filter;
  withCounts: boolean;
  onChange: (filter: Filter) => void;
}) {
  const { consumers, counts } = useWorkspace();
  const openCount = useOpenCount();
  const holders = counts.data.value?.reviews.flatMap(({ consumer }) => consumer || []) ?? [];
  const counted = (text: string, change: Partial<Filter>) =>
    withCounts ? `${text} (${openCount({ ...filter, ...change })})` : text;
  return (
    <div class="toolbar">
      <Choice
        label="Cause"
        none="Every cause"
        options={CAUSES.map((cause) => [`${cause}`, counted(reviewCause(cause).label, { cause })])}
        value={`${filter.cause || ""}`}
        onChoose={(cause) => onChange({ ...filter, cause: Number(cause) })}
      />
      <Choice
        label="Held for"
        none="Every consumer"
        options={[...consumers, ...holders].map((consumer) => [consumer, counted(consumer, { consumer })])}
        value={filter.consumer}
        onChoose={(consumer) => onChange({ ...filter, consumer })}
      />
    </div>
  );
}

const keyOf = ({ id }: Review) => id;

function OpenReviews({ filter }: { filter: Filter }) {
  const { api, consumers, counts } = useWorkspace();
  const queue = useQueue((count) => firstReviews(api, filter, false, count));
  const selection = useSelection(queue.front.data.value?.items ?? [], keyOf, ({ createdAt }) => createdAt);
  const total = useOpenCount()(filter);
  const [recipient, setRecipient] = useState("");

  const filters = selection.all
    ? [{ ...filter, time: { until: selection.all.at } }]
    : filtersFor(selection.items);
  const resolve = (action: ReviewAction, consumer: string) => (note: string) =>
    resolveReviews(api, filters, { action, note, consumer });
  const holdsNoJob = selection.items.some((review) => !review.consumer);
  const needsRecipient = consumers.length > 1 && holdsNoJob && !recipient;
  const actions: BulkAction[] = [
    {
      verb: "Dismiss",
      done: "dismissed",
      warning: "This cannot be undone.",
      run: resolve(ReviewAction.DISMISS, ""),
    },
  ];
  if (consumers.length > 0 && !needsRecipient) {
    const warning = "A customer who has had a reply may get another.";
    actions.push({
      verb: "Release",
      done: "released",
      warning,
      run: resolve(ReviewAction.RELEASE, recipient),
    });
  }

  const empty = (
    <Empty icon="check" title={filter.cause || filter.consumer ? "No review matches" : "Nothing to review"}>
      Flagged albums wait here, as do jobs that may have been done already, and whatever came too late for its
      job.
    </Empty>
  );
  return (
    <>
      <QueueList queue={queue} keyOf={keyOf} empty={empty}>
        {(review, leave) => (
          <ReviewCard review={review} selectBox={<SelectBox selection={selection} item={review} />}>
            <ResolveForm review={review} leave={leave} onChange={queue.refresh} />
          </ReviewCard>
        )}
      </QueueList>
      <BulkBar
        noun="review"
        matching={{ total, at: counts.data.value?.reviewsCountedAt }}
        ticked={selection.items.length}
        selection={selection}
        actions={actions}
        onChange={queue.refresh}
      >
        {consumers.length > 1 && (
          <Choice
            label="Release to"
            none={holdsNoJob ? "To release, choose a consumer" : "To each job’s own consumer"}
            options={consumers.map((name) => [name, `To ${name}`])}
            value={recipient}
            onChoose={setRecipient}
          />
        )}
      </BulkBar>
    </>
  );
}

function ResolvedReviews({ filter }: { filter: Filter }) {
  const { api } = useWorkspace();
  const queue = useQueue((count) => firstReviews(api, filter, true, count));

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

interface CardProps {
  review: Review;
  selectBox?: ComponentChildren;
  children: ComponentChildren;
}

function ReviewCard({ review, selectBox, children }: CardProps) {
  const cause = reviewCause(review.cause);
  return (
    <article class="card" aria-label={cause.label}>
      <header>
        {selectBox}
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
