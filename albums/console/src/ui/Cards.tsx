// The two kinds of entry in a timeline.
import type { ComponentChildren } from "preact";
import { type Album, AlbumState, type Message } from "../gen/albumd/v1/album_pb";
import { planAlbum, planInFull, tilesOf } from "../model/mosaic";
import { hrefOf } from "../model/route";
import { albumCount, albumState, flag, originNote, plural, summary } from "../model/wording";
import { useWorkspace } from "../state/hooks";
import { hrefWithAlbum, route } from "../state/navigation";
import { Icon } from "./Icon";
import { Mosaic } from "./Mosaic";
import { Avatar, Chip, hueOf, Time } from "./parts";
import { RetryFiles } from "./RetryFiles";

interface CardProps {
  /** For its outermost element. */
  attributes: { tabIndex: number };
  /** Its jobs. */
  children: ComponentChildren;
}

export function AlbumCard({ album, attributes, children }: CardProps & { album: Album }) {
  const href = hrefWithAlbum(album.id);

  function openOnEnter(event: KeyboardEvent) {
    if (event.key === "Enter" && event.target === event.currentTarget) location.hash = href;
  }

  return (
    <article
      {...attributes}
      class="card"
      aria-label={`Album, ${albumCount(album)}`}
      aria-current={route.value.albumId === album.id || undefined}
      onKeyDown={openOnEnter}
    >
      <Byline message={album.messages[0]}>
        <span class="count">{albumCount(album)}</span>
      </Byline>
      <Mosaic plan={planAlbum(album)} overflowHref={href} marksOf={() => []} />
      <RetryFiles messages={album.messages} />
      {children}
      <footer>
        <AlbumChips album={album} />
        <a class="link" href={href}>
          Details
          <Icon name="right" />
        </a>
      </footer>
    </article>
  );
}

export function AlbumChips({ album: { state, flags, media } }: { album: Album }) {
  const stateIcon = state === AlbumState.COLLECTING ? "clock" : undefined;
  return (
    <div class="chips">
      <Chip term={albumState(state)} icon={stateIcon} />
      {flags.map((one) => (
        <Chip key={one} term={flag(one)} icon="flag" />
      ))}
      {!!media?.pending && <span class="chip accent">{plural(media.pending, "file")} downloading</span>}
      {!!media?.failed && <span class="chip bad">{plural(media.failed, "file")} failed</span>}
      {!!media?.unavailable && (
        <span class="chip plain">{plural(media.unavailable, "file")} unavailable</span>
      )}
    </div>
  );
}

export function MessageCard({ message, attributes, children }: CardProps & { message: Message }) {
  const hasFiles = message.attachments.length > 0;
  return (
    <article {...attributes} class="card" aria-label="Message">
      <Byline message={message}>{message.editedAt && !message.deleted && <small>Edited</small>}</Byline>
      {hasFiles && (
        <Mosaic
          plan={planInFull(tilesOf([message]).map((tile) => ({ ...tile, caption: "" })))}
          marksOf={() => []}
        />
      )}
      {message.text && (
        <p class="text" dir="auto">
          {message.text}
        </p>
      )}
      {!message.text && !hasFiles && <p class="text absent">{summary(message)}</p>}
      <RetryFiles messages={[message]} />
      {children}
    </article>
  );
}

function Byline({ message, children }: { message: Message | undefined; children: ComponentChildren }) {
  const { names } = useWorkspace();
  if (!message) return <header>{children}</header>;
  const { scope, threadId } = message;
  const where = names.of(scope, message);
  const sender = message.senderName || message.senderId || where;
  const note = originNote(message.origin);
  return (
    <header>
      <Avatar name={sender} />
      <div class="byline">
        <bdi class="name">{sender}</bdi>
        <Time at={message.sortTime} format="dayAndTime" />
        {!route.value.scope && (
          <a class="place" href={hrefOf({ view: "timeline", scope })}>
            {where === sender ? scope?.provider : <bdi>{where}</bdi>}
          </a>
        )}
        {threadId && (
          <a
            class="chip thread"
            style={{ "--hue": hueOf(threadId) }}
            href={hrefOf({ view: "timeline", scope, threadId })}
          >
            Thread <bdi>{threadId}</bdi>
          </a>
        )}
        {note && <small>{note}</small>}
      </div>
      {children}
    </header>
  );
}
