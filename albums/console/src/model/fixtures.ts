// Values for the unit tests.
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import {
  AlbumSchema,
  type Message,
  MessageSchema,
  type Removal,
  RemovalSchema,
  ScopeSchema,
} from "albumd/v1";
import type { Update } from "./update";

type Fields<Schema extends typeof MessageSchema | typeof AlbumSchema> = Omit<
  MessageInitShape<Schema>,
  "$typeName" | "$unknown"
>;

export const chat = (conversationId: string) =>
  create(ScopeSchema, { provider: "whatsapp", accountId: "shop", conversationId });

/** A message that was sent and received at `ms`. */
export function message(id: string, ms: number, fields: Fields<typeof MessageSchema> = {}): Message {
  const time = timestampFromMs(ms);
  return create(MessageSchema, {
    id,
    scope: chat("a"),
    version: 1n,
    sortTime: time,
    receivedAt: time,
    ...fields,
  });
}

export function album(id: string, children: Message[], fields: Fields<typeof AlbumSchema> = {}) {
  const messages = children.map((child) => ({ ...child, albumId: id }));
  const messageCount = BigInt(children.length);
  return create(AlbumSchema, {
    id,
    scope: children[0]?.scope,
    version: 1n,
    messages,
    messageCount,
    ...fields,
  });
}

export const removal = (what: Removal["what"]): Update => ({
  case: "removal",
  value: create(RemovalSchema, { what }),
});
