import type { Timestamp } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";
import { decisionsOn } from "../api/queues";
import type { AlbumRecord } from "../api/reads";
import { type Decision, MediaState, type Message, Origin } from "../gen/albumd/v1/album_pb";
import { type Tile, tilesOf } from "../model/mosaic";
import { storyOf } from "../model/story";
import { formatDuration, millis, timeFormats } from "../model/time";
import { notesOn } from "../model/turns";
import { touchesAlbum } from "../model/update";
import { decisionKind, decisionReason, fileState, flag, originNote, plural, summary } from "../model/wording";
import { usePolledQuery } from "../state/hooks";
import { Icon } from "./Icon";
import { useLightbox } from "./Lightbox";
import { Chip } from "./parts";
import { RetryFiles } from "./RetryFiles";
import { TileFace } from "./TileFace";
import { TurnNote } from "./TurnNote";

/** When each child came, and after each run of them, the decision that took it. */
export function Story({ record: { album, children, decisions } }: { record: AlbumRecord }) {
  const { start, chapters } = storyOf(children, decisions);
  const { open, lightbox } = useLightbox(tilesOf(children));
  const statuses = usePolledQuery(
    (api) => decisionsOn(api, { case: "albumId", value: album.id }),
    (update) => touchesAlbum(update, album.id),
  );
  const jobsOf = ({ id }: Decision) => {
    const status = statuses.data.value?.find(({ decision }) => decision?.id === id);
    return (
      status &&
      notesOn(status).map((note) => (
        <TurnNote key={note.key} note={note} onOffer={() => statuses.refresh()} />
      ))
    );
  };
  return (
    <>
      <ol class="story">
        {chapters.map(({ decision, arrivals }) => (
          <li key={decision?.id ?? "undecided"} class="chapter" tabIndex={-1}>
            <ol>
              {arrivals.map((child) => (
                <Arrival key={child.id} child={child} start={start} onOpen={open} />
              ))}
            </ol>
            {decision ? (
              <Outcome decision={decision} start={start}>
                {jobsOf(decision)}
              </Outcome>
            ) : (
              <NoOutcome arrivals={arrivals} />
            )}
          </li>
        ))}
      </ol>
      {lightbox}
    </>
  );
}

function Arrival({ child, start, onOpen }: { child: Message; start: number; onOpen: (tile: Tile) => void }) {
  const facts = [
    child.albumIndex !== undefined && `Index ${child.albumIndex}`,
    child.albumTotal !== undefined && `total ${child.albumTotal}`,
    child.editedAt && "edited",
    originNote(child.origin),
    child.providerMessageId,
  ];
  const absentFiles = child.attachments.filter((file) => file.state !== MediaState.READY);
  return (
    <li class="arrival">
      <div class="thumbnails">
        {tilesOf([child]).map((tile) => (
          <TileFace key={tile.key} tile={tile} onOpen={() => onOpen(tile)} />
        ))}
      </div>
      <div>
        <p class="text" dir="auto">
          {child.text || summary(child)}
        </p>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        {absentFiles.map((file) => {
          const { label, meaning, tone } = fileState(file);
          return (
            <small key={file.id} class={tone}>
              {label}. {meaning}
            </small>
          );
        })}
        <RetryFiles messages={[child]} />
      </div>
      <Offset at={child.receivedAt} start={start} />
    </li>
  );
}

function Outcome({
  decision,
  start,
  children,
}: {
  decision: Decision;
  start: number;
  children: ComponentChildren;
}) {
  const kind = decisionKind(decision.kind);
  const reason = decisionReason(decision.reason);
  return (
    <div class={`outcome ${kind.tone}`}>
      <Icon name={kind.tone === "warn" ? "inbox" : "check"} />
      <div>
        <p>
          <strong title={kind.meaning}>{kind.label}</strong> · {plural(decision.messageIds.length, "message")}
        </p>
        <small>
          {reason.label}. {reason.meaning}
        </small>
        {decision.flags.map((one) => (
          <Chip key={one} term={flag(one)} icon="flag" />
        ))}
        {children}
      </div>
      <Offset at={decision.decidedAt} start={start} />
    </div>
  );
}

function NoOutcome({ arrivals }: { arrivals: Message[] }) {
  const isHistory = arrivals.every((child) => child.origin === Origin.HISTORY);
  return (
    <div class="outcome plain">
      <Icon name="clock" />
      <div>
        <p>
          <strong>No album decision yet</strong> · {plural(arrivals.length, "message")}
        </p>
        <small>
          {isHistory
            ? "History alone starts no wait. These go along with the next live message."
            : "albumd is waiting for more. A message that first came alone keeps its own decision."}
        </small>
      </div>
    </div>
  );
}

/** The time of day, and how long after the album's first child that was. */
function Offset({ at, start }: { at: Timestamp | undefined; start: number }) {
  const time = new Date(millis(at));
  return (
    <time dateTime={time.toISOString()} title={timeFormats.exact(time)}>
      <b>+{formatDuration(time.getTime() - start)}</b>
      {time.toLocaleTimeString()}
    </time>
  );
}
