import { type Message, Origin } from "../gen/albumd/v1/album_pb";
import { scopeKey } from "./scope";
import { oldestFirst, placeOf, type Timed } from "./time";
import { removesMessage, supersedes, type Update } from "./update";

export interface Conversation extends Timed {
  key: string;
  latest: Message;
}

/** The conversations after `updates`, the one with the latest activity first. */
export function updateConversations(
  held: readonly Conversation[],
  updates: readonly Update[],
): Conversation[] {
  const byKey = new Map(held.map((conversation) => [conversation.key, conversation]));
  for (const update of updates) {
    if (update.case === "album") {
      for (const child of update.value.messages) note(byKey, child);
    } else if (update.case === "message") {
      note(byKey, update.value);
    } else if (update.case === "removal") {
      for (const [key, { latest }] of byKey) if (removesMessage(update.value, latest)) byKey.delete(key);
    }
  }
  return [...byKey.values()].sort((a, b) => oldestFirst(b, a));
}

/** Whether a conversation loses its latest message. Only albumd knows which one takes its place. */
export function losesLatest(held: readonly Conversation[], updates: readonly Update[]): boolean {
  return updates.some(
    (update) => update.case === "removal" && held.some(({ latest }) => removesMessage(update.value, latest)),
  );
}

function note(byKey: Map<string, Conversation>, message: Message): void {
  const key = scopeKey(message.scope);
  const held = byKey.get(key);
  const next: Conversation = { key, ...placeOf(message), latest: message };
  const replaces = held?.latest.id === message.id ? supersedes(message, held.latest) : isLatest(next, held);
  if (replaces) byKey.set(key, next);
}

function isLatest(next: Conversation, held: Conversation | undefined): boolean {
  return !held || oldestFirst(held, next) < 0;
}

/** What a message calls its conversation, if anything. A chat with one person goes by that person's name. */
export function givenName({
  conversationName,
  conversationType,
  origin,
  senderId,
  senderName,
  scope,
}: Message): string {
  const isDirect = ["user", "private"].includes(conversationType) || senderId === scope?.conversationId;
  return conversationName || (origin === Origin.INBOUND && isDirect ? senderName : "");
}
