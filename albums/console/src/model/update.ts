import type { Album, Change, Message, Removal, Scope } from "albumd/v1";
import { sameScope } from "./scope";

/** News of one album, message or removal, whether it came from a list or from the feed. */
export type Update = Change["subject"];

export const albumUpdate = (value: Album): Update => ({ case: "album", value });
export const messageUpdate = (value: Message): Update => ({ case: "message", value });

/** Lists and the feed race each other, so the version decides. A tie takes the fresher signed URLs. */
export function supersedes(incoming: { version: bigint }, held: { version: bigint } | undefined): boolean {
  return !held || incoming.version >= held.version;
}

export function removesMessage({ what }: Removal, message: Message): boolean {
  switch (what.case) {
    case "messageId":
      return what.value === message.id;
    case "albumId":
      return what.value === message.albumId;
    case "conversation":
      return sameScope(what.value, message.scope);
    default:
      return false;
  }
}

/** Whether the update may concern this conversation. A removal by id does not say where it was. */
export function touchesScope(update: Update, scope: Scope): boolean {
  return update.case === "removal" || sameScope(update.value?.scope, scope);
}

/** Whether the update may concern this album. */
export function touchesAlbum(update: Update, albumId: string): boolean {
  switch (update.case) {
    case "album":
      return update.value.id === albumId;
    case "removal":
      return update.value.what.case !== "albumId" || update.value.what.value === albumId;
    default:
      return false;
  }
}
