import type { Message } from "../gen/albumd/v1/album_pb";
import { bubblesOf, continues } from "../model/bubbles";
import { Byline, MessageBubble } from "./MessageBubble";

/** Some messages of one conversation, such as a turn's, in full and in the order in which they were written. */
export function Messages({ messages }: { messages: readonly Message[] }) {
  const bubbles = bubblesOf(messages);
  return (
    <div class="messages">
      {bubbles.map((bubble, i) => (
        <div key={bubble.key} class="said">
          {!continues(bubble.messages[0], bubbles[i - 1]?.messages[0]) && (
            <Byline message={bubble.messages[0]} />
          )}
          <MessageBubble bubble={bubble} />
        </div>
      ))}
    </div>
  );
}
