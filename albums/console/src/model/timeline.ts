import type { Album, Message } from "../gen/albumd/v1/album_pb";
import type { Removal } from "../gen/albumd/v1/album_service_pb";
import { type Bubble, joinPhotos } from "./bubbles";
import type { Route } from "./route";
import { sameScope } from "./scope";
import { millis, oldestFirst, placeOf, type Timed } from "./time";
import { supersedes, type Update } from "./update";

export type AlbumEntry = Timed & { kind: "album"; key: string; album: Album };
export type MessageEntry = Timed & { kind: "message"; key: string; message: Message };
export type Entry = AlbumEntry | MessageEntry;

interface Index {
  albums: Map<string, AlbumEntry>;
  standalone: Map<string, MessageEntry>;
}

/** The timeline after `updates`, oldest first. Entries that they leave alone keep their identity. */
export function updateTimeline(entries: readonly Entry[], updates: readonly Update[]): Entry[] {
  const index: Index = { albums: new Map(), standalone: new Map() };
  for (const entry of entries) {
    if (entry.kind === "album") index.albums.set(entry.album.id, entry);
    else index.standalone.set(entry.message.id, entry);
  }
  for (const update of updates) {
    if (update.case === "album") putAlbum(index, update.value);
    else if (update.case === "message") putMessage(index, update.value);
    else if (update.case === "removal") remove(index, update.value);
  }
  // A standalone message can turn out to be a child, and that news can come in either order.
  for (const { album } of index.albums.values()) {
    for (const child of album.messages) index.standalone.delete(child.id);
  }
  return [...index.albums.values(), ...index.standalone.values()].sort(oldestFirst);
}

function putAlbum({ albums }: Index, album: Album): void {
  if (!supersedes(album, albums.get(album.id)?.album)) return;
  // An album stands where its earliest child does, so that a late one does not move it.
  const [place = { sortTime: millis(album.createdAt), arrival: 0n }] = album.messages
    .map(placeOf)
    .sort(oldestFirst);
  albums.set(album.id, { kind: "album", key: `album:${album.id}`, ...place, album });
}

function putMessage({ standalone }: Index, message: Message): void {
  if (message.albumId) {
    standalone.delete(message.id);
  } else if (supersedes(message, standalone.get(message.id)?.message)) {
    standalone.set(message.id, {
      kind: "message",
      key: `message:${message.id}`,
      ...placeOf(message),
      message,
    });
  }
}

function remove({ albums, standalone }: Index, { what }: Removal): void {
  switch (what.case) {
    case "albumId":
      albums.delete(what.value);
      break;
    case "messageId":
      if (!standalone.delete(what.value)) removeChild(albums, what.value);
      break;
    case "conversation":
      for (const [id, { album }] of albums) if (sameScope(album.scope, what.value)) albums.delete(id);
      for (const [id, { message }] of standalone)
        if (sameScope(message.scope, what.value)) standalone.delete(id);
      break;
  }
}

function removeChild(albums: Index["albums"], messageId: string): void {
  for (const [id, entry] of albums) {
    if (!entry.album.messages.some((child) => child.id === messageId)) continue;
    const messages = entry.album.messages.filter((child) => child.id !== messageId);
    albums.set(id, {
      ...entry,
      album: { ...entry.album, messages, messageCount: entry.album.messageCount - 1n },
    });
  }
}

/** A bubble in a timeline, with the first message of the one before it. */
export type Row = Bubble & { previous: Message | undefined };

/** The feed brings entries of any time and thread, so this leaves out those that the route does. */
export function rowsOf(
  entries: readonly Entry[],
  { until, threadId }: Pick<Route, "until" | "threadId">,
): Row[] {
  const bubbles = entries.flatMap((entry): Bubble[] => {
    const album = entry.kind === "album" ? entry.album : undefined;
    const [first, ...rest] = entry.kind === "album" ? entry.album.messages : [entry.message];
    const isShown =
      first && entry.sortTime < (until ?? Infinity) && (!threadId || first.threadId === threadId);
    return isShown ? [{ key: entry.key, messages: [first, ...rest], album }] : [];
  });
  return joinPhotos(bubbles).map((bubble, row, all) => ({ ...bubble, previous: all[row - 1]?.messages[0] }));
}
