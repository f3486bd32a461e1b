import { Author, type Message } from "../gen/albumd/v1/album_pb";
import { useWorkspace } from "./hooks";

/** What to call whoever wrote a message. The account's own name would not tell its bot from its staff. */
export function useAuthorName(): (message: Message) => string {
  const { names } = useWorkspace();
  return ({ author, senderName, senderId, scope }) => {
    switch (author) {
      case Author.CUSTOMER:
        return senderName || (senderId && senderId !== scope?.conversationId ? senderId : names.of(scope));
      case Author.BOT:
        return "Bot";
      case Author.STAFF:
        return "Staff";
      default:
        return "Bot or staff";
    }
  };
}
