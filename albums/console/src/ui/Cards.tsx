// The two kinds of entry in a timeline.
import type { ComponentChildren } from "preact";
import { type Album, AlbumState, type Message, Origin } from "../gen/albumd/v1/album_pb";
import { conversationTitle } from "../model/conversations";
import { planAlbum, planInFull, tilesOf } from "../model/mosaic";
import { hrefOf } from "../model/route";
import { albumCount, albumState, flag, originNote, plural, summary } from "../model/wording";
import { hrefWithAlbum, route } from "../state/navigation";
import { Icon } from "./Icon";
import { JobsOf } from "./Jobs";
import { Mosaic } from "./Mosaic";
import { Avatar, Chip, Time } from "./parts";

export function AlbumCard({ album, tabIndex }: { album: Album; tabIndex: number }) {
  const href = hrefWithAlbum(album.id);

  function openOnEnter(event: KeyboardEvent) {
    if (event.key === "Enter" && event.target === event.currentTarget) location.hash = href;
  }

  return (
    <article
      class="card"
      aria-label={`Album, ${albumCount(album)}`}
      aria-current={route.value.albumId === album.id || undefined}
      tabIndex={tabIndex}
      onKeyDown={openOnEnter}
    >
      <Byline message={album.messages[0]}>
        <span class="count">{albumCount(album)}</span>
      </Byline>
      <Mosaic plan={planAlbum(album)} overflowHref={href} />
      <JobsOf subject={{ case: "albumId", value: album.id }} />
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

export function MessageCard({ message, tabIndex }: { message: Message; tabIndex: number }) {
  const hasFiles = message.attachments.length > 0;
  return (
    <article class="card" aria-label="Message" tabIndex={tabIndex}>
      <Byline message={message}>{message.editedAt && !message.deleted && <small>Edited</small>}</Byline>
      {hasFiles && <Mosaic plan={planInFull(tilesOf([message]).map((tile) => ({ ...tile, caption: "" })))} />}
      {message.text && (
        <p class="text" dir="auto">
          {message.text}
        </p>
      )}
      {!message.text && !hasFiles && <p class="text absent">{summary(message)}</p>}
      {message.origin === Origin.INBOUND && <JobsOf subject={{ case: "messageId", value: message.id }} />}
    </article>
  );
}

function Byline({ message, children }: { message: Message | undefined; children: ComponentChildren }) {
  if (!message) return <header>{children}</header>;
  const where = conversationTitle(message);
  const sender = message.senderName || message.senderId || where;
  const note = originNote(message.origin);
  return (
    <header>
      <Avatar name={sender} />
      <div class="byline">
        <bdi class="name">{sender}</bdi>
        <Time at={message.sortTime} format="dayAndTime" />
        {!route.value.scope && (
          <a class="place" href={hrefOf({ view: "timeline", scope: message.scope })}>
            {where === sender ? message.scope?.provider : <bdi>{where}</bdi>}
          </a>
        )}
        {note && <small>{note}</small>}
      </div>
      {children}
    </header>
  );
}
