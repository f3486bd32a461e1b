// What the review queue and the dead jobs have in common.
import { type ComponentChildren, Fragment, type HTMLAttributes } from "preact";
import type { Queue } from "../state/queue";
import { useSteadyCards } from "../state/steady-cards";
import { PassingButton } from "./PassingButton";
import { Failure, Loading } from "./parts";

interface ListProps<T> {
  queue: Queue<T>;
  keyOf: (item: T) => string;
  empty: ComponentChildren;
  /** `leave` is there once the item has left the queue. Its card stays until it has called that. */
  children: (item: T, leave: (() => void) | undefined) => ComponentChildren;
}

/** A queue that people work on. */
export function QueueList<T>({ queue, keyOf, empty, children }: ListProps<T>) {
  const { cards, hasJustMoved, leave, setPointedAt } = useSteadyCards(queue.front.data.value?.items, keyOf);
  const listProps = {
    "data-just-moved": hasJustMoved || undefined,
    onPointerEnter: () => setPointedAt(true),
    onPointerLeave: () => setPointedAt(false),
  };
  return (
    <QueuePages queue={queue} empty={cards.length === 0 && empty} listProps={listProps}>
      {cards.map(({ key, item, isGone }) => (
        <Fragment key={key}>{children(item, isGone ? () => leave(key) : undefined)}</Fragment>
      ))}
    </QueuePages>
  );
}

interface PagesProps {
  queue: Queue<unknown>;
  empty: ComponentChildren;
  listProps?: HTMLAttributes<HTMLDivElement>;
  children: ComponentChildren;
}

/** The cards of the pages that have been read, and the way to more. */
export function QueuePages({ queue, empty, listProps, children }: PagesProps) {
  const front = queue.front.data.value;
  const error = queue.front.error.value;
  return (
    <div class="scroller">
      <div class="queue" tabIndex={-1} {...listProps}>
        {!front && !error && <Loading />}
        {children}
        {front?.items.length === 0 && !error && empty}
        {!!error && (
          <Failure title="The queue did not load" error={error} retry={() => queue.front.refresh()} />
        )}
        {front?.hasMore && <PassingButton onClick={queue.showMore}>Show more</PassingButton>}
      </div>
    </div>
  );
}
