import type { ComponentChildren } from "preact";
import { Author, type Message, Origin, ReceiptState } from "../gen/albumd/v1/album_pb";
import { type Bubble, isFromCustomer } from "../model/bubbles";
import { planAlbum, planInFull, tilesOf } from "../model/mosaic";
import { receiptOf } from "../model/receipts";
import { hrefOf } from "../model/route";
import { useAuthorName } from "../state/author-name";
import { hrefWithAlbum } from "../state/navigation";
import { Icon, type IconName } from "./Icon";
import { MessageContent } from "./MessageContent";
import { Mosaic } from "./Mosaic";
import { hueOf, Time } from "./parts";
import { Quote } from "./Quote";
import { RetryFiles } from "./RetryFiles";

/** The style sheet gives each of these its side and its colour. */
function roleOf(message: Message): string {
  if (isFromCustomer(message)) return "customer";
  return message.author === Author.STAFF ? "staff" : message.author === Author.BOT ? "bot" : "account";
}

/** Who wrote a message, and in which thread. */
export function Byline({ message }: { message: Message }) {
  const { scope, threadId } = message;
  return (
    <p class="byline" data-from={roleOf(message)}>
      <bdi class="name">{useAuthorName()(message)}</bdi>
      {threadId && (
        <a
          class="chip thread"
          style={{ "--hue": hueOf(threadId) }}
          href={hrefOf({ view: "timeline", scope, threadId })}
        >
          Thread <bdi>{threadId}</bdi>
        </a>
      )}
    </p>
  );
}

interface Props {
  bubble: Bubble;
  /** The ids of its messages that came late. */
  late?: ReadonlySet<string>;
  /** What its footer says before the time. */
  children?: ComponentChildren;
}

export function MessageBubble({ bubble: { messages, album }, late, children }: Props) {
  const [first] = messages;
  const isGroup = !!album || messages.length > 1;
  const quoting = messages.find((message) => message.replyToProviderMessageId);
  const isEdited = ({ editedAt, deleted }: Message) => !!editedAt && !deleted;
  const marksOf = (message: Message) => [
    ...(late?.has(message.id) ? ["Late"] : []),
    ...(isEdited(message) ? ["Edited"] : []),
  ];
  // The text of a single message stands under its files, in full.
  const tiles = tilesOf(messages).map((tile) => (isGroup ? tile : { ...tile, caption: "" }));
  const hasTiles = isGroup || first.attachments.length > 0;

  return (
    <div
      class="bubble"
      data-from={roleOf(first)}
      data-tiles={hasTiles ? Math.min(tiles.length, 3) : undefined}
    >
      {quoting && <Quote key={quoting.replyToProviderMessageId} by={quoting} />}
      {hasTiles && (
        <Mosaic
          plan={album ? planAlbum(album) : planInFull(tiles)}
          overflowHref={hrefWithAlbum(album?.id)}
          marksOf={marksOf}
        />
      )}
      {!isGroup && <MessageContent message={first} />}
      <RetryFiles messages={messages} />
      <footer>
        {children}
        {!hasTiles && isEdited(first) && <small>Edited</small>}
        {first.origin === Origin.HISTORY && <small>From history</small>}
        <Time at={first.sortTime} format="clock" />
        <Receipt messages={messages} />
      </footer>
    </div>
  );
}

const RECEIPT_ICONS: Partial<Record<ReceiptState, IconName>> = {
  [ReceiptState.ACCEPTED]: "check",
  [ReceiptState.FAILED]: "alert",
};

function Receipt({ messages }: { messages: readonly Message[] }) {
  const receipt = receiptOf(messages);
  if (!receipt) return null;
  return (
    <small class={`receipt ${receipt.tone}`}>
      <Icon name={RECEIPT_ICONS[receipt.state] ?? "checks"} />
      <span>
        {receipt.label}
        {receipt.meaning && <bdi>: {receipt.meaning}</bdi>}
      </span>
    </small>
  );
}
