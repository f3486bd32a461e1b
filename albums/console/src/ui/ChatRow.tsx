import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { type Album, AlbumState, type Message } from "../gen/albumd/v1/album_pb";
import type { DecisionStatus } from "../gen/albumd/v1/queue_service_pb";
import { continues, isFromCustomer } from "../model/bubbles";
import { hrefOf } from "../model/route";
import { sameScope } from "../model/scope";
import { isSameDay } from "../model/time";
import type { Row } from "../model/timeline";
import { lateIn, type Note } from "../model/turns";
import { albumCount, albumState, flag } from "../model/wording";
import { useAuthorName } from "../state/author-name";
import { useWorkspace } from "../state/hooks";
import { hrefWithAlbum, route } from "../state/navigation";
import type { ShownDecisions } from "../state/shown-decisions";
import { Byline, MessageBubble } from "./MessageBubble";
import { Avatar, Chip, Time } from "./parts";
import { TurnNote } from "./TurnNote";
import type { RowProps } from "./VirtualList";

/** What a timeline knows about its rows. The maps go by each row's key. */
interface Chat {
  decisions?: ShownDecisions;
  statuses: ReadonlyMap<string, DecisionStatus[]>;
  notes: ReadonlyMap<string, Note[]>;
  soughtKey?: string;
}

export const ChatContext = createContext<Chat>({ statuses: new Map(), notes: new Map() });

/** One bubble, with the day, conversation and author above it where they change, and the turns that end in it. */
export function ChatRow({ item: row, tabIndex }: RowProps<Row>) {
  const { key, album, messages, previous } = row;
  const [first] = messages;
  const { decisions, statuses, notes, soughtKey } = useContext(ChatContext);
  // biome-ignore lint/correctness/useExhaustiveDependencies: any change of the timeline makes each row anew
  useEffect(() => decisions?.show(row), [decisions, key, messages.length]);

  const author = useAuthorName()(first);
  const where = useWorkspace().names.of(first.scope, first);
  const isNamedAbove = isFromCustomer(first) && author === where && !first.threadId;
  const isContinued = continues(first, previous);
  const what = album
    ? `Album, ${albumCount(album)}`
    : messages.length > 1
      ? `${messages.length} photos`
      : "Message";

  function openOnEnter(event: KeyboardEvent) {
    const isOnRow = event.key === "Enter" && event.target === event.currentTarget;
    if (isOnRow && album) location.hash = hrefWithAlbum(album.id);
  }

  return (
    <article
      class="said"
      tabIndex={tabIndex}
      aria-label={`${what} from ${author}`}
      aria-current={key === soughtKey || (album && route.value.albumId === album.id) || undefined}
      data-continued={isContinued || undefined}
      onKeyDown={openOnEnter}
    >
      {!isSameDay(first.sortTime, previous?.sortTime) && (
        <p class="day">
          <Time at={first.sortTime} format="day" />
        </p>
      )}
      {!route.value.scope && !sameScope(first.scope, previous?.scope) && (
        <Where name={where} message={first} />
      )}
      {!isContinued && !isNamedAbove && <Byline message={first} />}
      <MessageBubble bubble={row} late={lateIn(row, statuses.get(key) ?? [])}>
        {album && <AlbumFacts album={album} />}
      </MessageBubble>
      {notes.get(key)?.map((note) => (
        <TurnNote key={note.key} note={note} onOffer={async () => decisions?.refresh()} />
      ))}
    </article>
  );
}

function Where({ name, message: { scope } }: { name: string; message: Message }) {
  return (
    <a class="where" href={hrefOf({ view: "timeline", scope })}>
      <Avatar name={name} />
      <bdi class="name">{name}</bdi>
      <small>{scope?.provider}</small>
    </a>
  );
}

function AlbumFacts({ album }: { album: Album }) {
  return (
    <div class="album-facts">
      <small>{albumCount(album)}</small>
      {album.state === AlbumState.COLLECTING && <Chip term={albumState(album.state)} icon="clock" />}
      {album.flags.map((one) => (
        <Chip key={one} term={flag(one)} icon="flag" />
      ))}
      <a class="link" href={hrefWithAlbum(album.id)}>
        Details
      </a>
    </div>
  );
}
