// What the review queue and the dead jobs have in common.
import { type ComponentChildren, Fragment, type HTMLAttributes } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { sampleMessages } from "../api/reads";
import type { Decision, Scope } from "../gen/albumd/v1/album_pb";
import { tilesOf } from "../model/mosaic";
import { hrefOf } from "../model/route";
import { touchesAlbum } from "../model/update";
import { plural, summary } from "../model/wording";
import { useConstant, useLiveQuery, useWorkspace } from "../state/hooks";
import { hrefWithAlbum } from "../state/navigation";
import type { Queue } from "../state/queue";
import { useSteadyCards } from "../state/steady-cards";
import { Icon } from "./Icon";
import { useLightbox } from "./Lightbox";
import { Failure, Loading } from "./parts";
import { TileFace } from "./TileFace";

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
        {front?.hasMore && (
          <button type="button" class="button" onClick={() => queue.showMore()}>
            Show more
          </button>
        )}
      </div>
    </div>
  );
}

const READING_MS = 2_000;

interface EndingProps {
  /** Whether to stay until it is closed. Otherwise it goes once there has been time to read it. */
  stays: boolean;
  leave: () => void;
  children: ComponentChildren;
}

/** What became of an item. It lies over the top of the card, so that no card changes its place. */
export function Ending({ stays, leave, children }: EndingProps) {
  const banner = useRef<HTMLDivElement>(null);
  const first = useConstant(() => leave);
  useEffect(() => {
    const timer = stays ? undefined : setTimeout(first, READING_MS);
    return () => clearTimeout(timer);
  }, [stays, first]);
  useLayoutEffect(() => {
    const card = banner.current?.parentElement;
    return () => {
      if (card?.contains(document.activeElement)) card.parentElement?.focus({ preventScroll: true });
    };
  }, []);

  return (
    <div class={`ending callout ${stays ? "warn" : "good"}`} role="status" ref={banner}>
      <p>{children}</p>
      {stays && (
        <button type="button" class="link" onClick={leave}>
          Close
        </button>
      )}
    </div>
  );
}

const SAMPLE_SIZE = 4;

interface SubjectProps {
  scope: Scope | undefined;
  albumId: string;
  decision: Decision | undefined;
}

/** A glimpse of the messages that a review or a job is about, and the way to the rest. */
export function Subject({ scope, albumId, decision }: SubjectProps) {
  const { names } = useWorkspace();
  const sample = useLiveQuery(
    (api) => sampleMessages(api, { decision, albumId }, SAMPLE_SIZE),
    (update) =>
      touchesAlbum(update, albumId) ||
      (update.case === "message" && !!decision?.messageIds.includes(update.value.id)),
  );
  const messages = sample.data.value ?? [];
  const tiles = tilesOf(messages).slice(0, SAMPLE_SIZE);
  const { open, lightbox } = useLightbox(tiles);
  const [first] = messages;

  return (
    <div class="subject">
      <div class="thumbnails">
        {tiles.map((tile) => (
          <TileFace key={tile.key} tile={tile} onOpen={() => open(tile)} />
        ))}
      </div>
      <div class="about">
        <div class="titles">
          <a class="name" href={hrefOf({ view: "timeline", scope })}>
            <bdi>{names.of(scope, first)}</bdi>
          </a>
          <small>
            {decision && plural(decision.messageIds.length, "message")}
            {decision && first && " · "}
            {first && <bdi>{summary(first)}</bdi>}
          </small>
        </div>
        {albumId && (
          <a class="link" href={hrefWithAlbum(albumId)}>
            Details
            <Icon name="right" />
          </a>
        )}
      </div>
      {lightbox}
    </div>
  );
}
