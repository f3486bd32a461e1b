import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { unlessRemoved } from "../api/reads";
import type { Message } from "../gen/albumd/v1/album_pb";
import { hrefOf } from "../model/route";
import { millis } from "../model/time";
import { touchesScope } from "../model/update";
import { summary } from "../model/wording";
import { useAuthorName } from "../state/author-name";
import { useLiveQuery } from "../state/hooks";

/** Scrolls to a message if the timeline around has it, and says whether it did. */
export const Reveal = createContext((_messageId: string): boolean => false);

/** The message that another one quotes, as a link to it. */
export function Quote({ by: { scope, replyToProviderMessageId: id } }: { by: Message }) {
  const reveal = useContext(Reveal);
  const nameOf = useAuthorName();
  const found = useLiveQuery(
    async (api) => (await unlessRemoved(api.albums.findMessage({ providerMessage: { scope, id } }))) ?? null,
    (update) => !!scope && touchesScope(update, scope),
  ).data.value;
  const quoted = found?.message;
  if (!quoted) {
    return (
      <p class="quote">
        <span class="name">Quote</span>
        <span>{found === null ? "albumd does not have this message." : "…"}</span>
      </p>
    );
  }
  const href = hrefOf({ view: "timeline", scope, until: millis(quoted.sortTime) + 1, messageId: quoted.id });
  return (
    <a class="quote" href={href} onClick={(event) => reveal(quoted.id) && event.preventDefault()}>
      <bdi class="name">{nameOf(quoted)}</bdi>
      <bdi>{summary(quoted)}</bdi>
    </a>
  );
}
