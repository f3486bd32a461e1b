// How messages are grouped for reading as a chat.
import { type Album, Author, type Message } from "../gen/albumd/v1/album_pb";
import { mediumOf } from "./mosaic";
import { sameScope } from "./scope";
import { isSameDay, millis, oldestFirst, placeOf } from "./time";

/** One message, an album, or photos that were sent together with no album. */
export interface Bubble {
  key: string;
  /** The first says who sent them, where and when. */
  messages: [Message, ...Message[]];
  album?: Album;
}

/** A phone uploads the photos of one selection one by one, and each gets its time when it is through. */
const LONGEST_PHOTO_GAP_MS = 30_000;
/** A bubble is drawn whole, so a stream of photos has to be cut somewhere. */
const MOST_PHOTOS = 30;

export function isFromCustomer({ author }: Message): boolean {
  return author === Author.CUSTOMER;
}

export function sameThread(a: Message, b: Message): boolean {
  return sameScope(a.scope, b.scope) && a.threadId === b.threadId;
}

function sameSender(a: Message, b: Message): boolean {
  return sameThread(a, b) && a.author === b.author && a.senderId === b.senderId;
}

/** Whether a message follows another so closely that it need not say again who wrote it. */
export function continues(message: Message, previous: Message | undefined): boolean {
  return !!previous && sameSender(message, previous) && isSameDay(message.sortTime, previous.sortTime);
}

/** A deleted photo has lost its file, and keeps its place among the others. */
function isLonePhoto({ albumId, attachments, deleted, kind }: Message): boolean {
  if (albumId) return false;
  if (deleted) return kind === "media";
  return attachments.length > 0 && attachments.every((file) => ["image", "video"].includes(mediumOf(file)));
}

/** Joins the photos that one sender sent in a row. What other threads said meanwhile does not part them. */
export function joinPhotos(oldestFirst: readonly Bubble[]): Bubble[] {
  const joined: Bubble[] = [];
  let open: { group: Bubble; last: Message }[] = [];
  for (const bubble of oldestFirst) {
    const [message] = bubble.messages;
    open = open.filter(
      ({ last }) => millis(message.sortTime) - millis(last.sortTime) <= LONGEST_PHOTO_GAP_MS,
    );
    const before = open.find(({ last }) => sameThread(last, message));
    open = open.filter((one) => one !== before);
    if (!isLonePhoto(message)) {
      joined.push(bubble);
    } else if (before && mayJoin(before.group, message)) {
      before.group.messages.push(message);
      open.push({ group: before.group, last: message });
    } else {
      const group: Bubble = { key: bubble.key, messages: [message] };
      joined.push(group);
      open.push({ group, last: message });
    }
  }
  return joined;
}

/** A bubble shows one quote, which is its first message's. */
function mayJoin({ messages }: Bubble, photo: Message): boolean {
  const [first] = messages;
  const hasOtherQuote = !["", first.replyToProviderMessageId].includes(photo.replyToProviderMessageId);
  return sameSender(first, photo) && !hasOtherQuote && messages.length < MOST_PHOTOS;
}

/** The bubbles of any messages, in the order in which they were written. */
export function bubblesOf(messages: readonly Message[]): Bubble[] {
  const bubbles = new Map<string, Bubble>();
  for (const message of messages.toSorted((a, b) => oldestFirst(placeOf(a), placeOf(b)))) {
    const key = message.albumId || message.id;
    const siblings = bubbles.get(key)?.messages;
    siblings?.push(message);
    siblings?.sort((a, b) => Number((a.albumIndex ?? 0n) - (b.albumIndex ?? 0n)));
    if (!siblings) bubbles.set(key, { key, messages: [message] });
  }
  return joinPhotos([...bubbles.values()]);
}
