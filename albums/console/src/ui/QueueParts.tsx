// What the review queue and the dead jobs have in common.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { type QueueFront, sampleMessages } from "../api/reads";
import type { Decision, Scope } from "../gen/albumd/v1/album_pb";
import { conversationTitle } from "../model/conversations";
import { tilesOf } from "../model/mosaic";
import { hrefOf } from "../model/route";
import { touchesAlbum } from "../model/update";
import { plural, summary } from "../model/wording";
import { useLiveQuery } from "../state/hooks";
import { hrefWithAlbum } from "../state/navigation";
import type { Queue } from "../state/queue";
import { Icon } from "./Icon";
import { useLightbox } from "./Lightbox";
import { Failure, Loading } from "./parts";
import { TileFace } from "./TileFace";

/** Reports that an item has been dealt with. Resolves once the queue has been read again. */
export type Done = (report: string) => Promise<void>;

interface ListProps<Front> {
  queue: Queue<Front>;
  empty: ComponentChildren;
  children: (front: Front, done: Done) => ComponentChildren;
}

export function QueueList<Front extends QueueFront<unknown>>({ queue, empty, children }: ListProps<Front>) {
  const [report, setReport] = useState("");
  const status = useRef<HTMLDivElement>(null);
  const front = queue.front.data.value;
  const error = queue.front.error.value;

  const done: Done = (text) => {
    setReport(text);
    // The button that had the focus is about to go, with its card.
    status.current?.focus();
    return queue.front.refresh();
  };

  return (
    <div class="scroller">
      <div class="queue">
        <div class="report" role="status" tabIndex={-1} ref={status}>
          {report && <p class="callout good">{report}</p>}
        </div>
        {!!error && (
          <Failure title="The queue did not load" error={error} retry={() => queue.front.refresh()} />
        )}
        {!front && !error && <Loading />}
        {front && (front.items.length > 0 ? children(front, done) : !error && empty)}
        {front?.hasMore && (
          <button type="button" class="button" onClick={() => queue.showMore()}>
            Show more
          </button>
        )}
      </div>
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
            <bdi>{first ? conversationTitle(first) : scope?.conversationId}</bdi>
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

export function ActionFailure({ failure }: { failure: string | undefined }) {
  return failure ? (
    <p class="callout bad" role="alert">
      {failure}
    </p>
  ) : null;
}
