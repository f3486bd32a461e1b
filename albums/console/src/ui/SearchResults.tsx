import type { Message, SearchResponse } from "albumd/v1";
import { millis } from "../model/time";
import { touchesScope, type Update } from "../model/update";
import { useLiveQuery, useWorkspace } from "../state/hooks";
import type { Query } from "../state/query";
import { ConversationLink } from "./ConversationLink";
import { Failure, Loading } from "./parts";

export function SearchResults({ query }: { query: string }) {
  const { names } = useWorkspace();
  const search: Query<SearchResponse> = useLiveQuery(
    async (api) => {
      const found = await api.albums.search({ query });
      for (const conversation of found.conversations) names.learn(conversation);
      return found;
    },
    (update): boolean => mayChange(search.data.peek(), update),
  );
  const found = search.data.value;
  const error = search.error.value;
  if (error) return <Failure title="The search failed" error={error} retry={() => search.refresh()} />;
  if (!found) return <Loading />;

  const { albums, messages, conversations, hasMore } = found;
  return (
    <section class="scroller results" aria-label="Search results">
      <Group title="Albums" messages={albums.flatMap((album) => album.messages[0] ?? [])} leadsToMessage />
      <Group title="Messages" messages={messages} leadsToMessage />
      <Group
        title="Conversations"
        messages={conversations.flatMap(({ latestMessage }) => latestMessage ?? [])}
      />
      <p class="hint" role="status">
        {albums.length + messages.length + conversations.length === 0 &&
          "Nothing has that name, number or id."}
        {hasMore && "More match. Type more to narrow them down."}
      </p>
    </section>
  );
}

/** Until the first answer has come, any update may be one that it will lack. */
function mayChange(found: SearchResponse | undefined, update: Update): boolean {
  const results = found && [...found.albums, ...found.messages, ...found.conversations];
  return results?.some(({ scope }) => scope && touchesScope(update, scope)) ?? true;
}

function Group({
  title,
  messages,
  leadsToMessage,
}: {
  title: string;
  messages: Message[];
  leadsToMessage?: boolean;
}) {
  const placeOf = ({ sortTime, albumId }: Message) => ({ until: millis(sortTime) + 1, albumId });
  return messages.length === 0 ? null : (
    <>
      <h2>{title}</h2>
      <ul>
        {messages.map((message) => (
          <li key={message.id}>
            <ConversationLink message={message} place={leadsToMessage ? placeOf(message) : undefined} />
          </li>
        ))}
      </ul>
    </>
  );
}
