import { type JobStatus, type Review, ReviewAction, ReviewCause, ReviewCauseSchema } from "albumd/v1";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { filtersFor, firstReviews, resolveReviews } from "../api/queues";
import { reviewsReport } from "../model/bulk-report";
import { totalOf } from "../model/counts";
import { reviewCause } from "../model/wording";
import { useBackground } from "../state/background";
import { usePoll, useWorkspace } from "../state/hooks";
import { useQueue } from "../state/queue";
import { useSelection } from "../state/selection";
import { Background } from "./Background";
import { type BulkAction, BulkBar, SelectBox } from "./Bulk";
import { Choice, Segments } from "./Choice";
import { Chip, Empty, Time, ViewHeader } from "./parts";
import { QueueList, QueuePages } from "./QueueParts";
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
        <Segments labels={["Open", "Resolved"]} isOn={showResolved} onChange={setShowResolved} />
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
  const selection = useSelection(queue.front.data.value?.items ?? [], {
    keyOf,
    queuedAt: ({ createdAt }) => createdAt,
    sizeOf: () => 1,
  });
  const total = useOpenCount()(filter);
  const [recipient, setRecipient] = useState("");

  const { all, ticked, unticked } = selection;
  const filters = [...(all ? [{ ...filter, time: { until: all.at } }] : []), ...filtersFor(ticked)];
  const exceptIds = unticked.map(keyOf);
  const resolve =
    (action: ReviewAction, consumer: string, done: string) => async (note: string, count: number) =>
      reviewsReport(await resolveReviews(api, filters, { action, note, consumer, exceptIds }), done, count);
  const holdsNoJob = queue.front.data.value?.items.some(
    (review) => selection.has(review) && !review.consumer,
  );
  const needsRecipient = consumers.length > 1 && holdsNoJob && !recipient;
  const actions: BulkAction[] = [
    {
      verb: "Dismiss",
      warning: "This cannot be undone.",
      run: resolve(ReviewAction.DISMISS, "", "dismissed"),
    },
  ];
  if (consumers.length > 0 && !needsRecipient) {
    const warning = "A customer who has had a reply may get another.";
    actions.push({ verb: "Release", warning, run: resolve(ReviewAction.RELEASE, recipient, "released") });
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
          <ReviewCard
            key={review.decision?.id}
            review={review}
            selectBox={<SelectBox selection={selection} item={review} />}
          >
            {(jobs) => <ResolveForm review={review} jobs={jobs} leave={leave} onChange={queue.refresh} />}
          </ReviewCard>
        )}
      </QueueList>
      <BulkBar
        noun="review"
        matching={{ total, at: counts.data.value?.reviewsCountedAt }}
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
          {() => (
            <footer>
              <p class="text">{review.resolution && <Verdict resolution={review.resolution} />}</p>
              <Time at={review.resolution?.resolvedAt} format="dayAndTime" />
            </footer>
          )}
        </ReviewCard>
      ))}
    </QueuePages>
  );
}

interface CardProps {
  review: Review;
  selectBox?: ComponentChildren;
  /** The end of the card, given the jobs that the review is about. */
  children: (jobs: JobStatus[]) => ComponentChildren;
}

function ReviewCard({ review, selectBox, children }: CardProps) {
  const { scope, decision, albumId, consumer } = review;
  const cause = reviewCause(review.cause);
  const isWholeAlbum = review.cause === ReviewCause.FLAGGED_ALBUM;
  const background = useBackground({ scope, decision, albumId, consumer, isWholeAlbum });
  usePoll(background.refreshJobs);
  return (
    <article class="card" aria-label={cause.label}>
      <header>
        {selectBox}
        <Chip term={cause} />
        <Time at={review.createdAt} format="dayAndTime" />
      </header>
      {!review.resolution && <p class="stake">{cause.meaning}</p>}
      <Background scope={scope} background={background} />
      {background.isRead && children(background.query.data.value?.jobs ?? [])}
    </article>
  );
}
