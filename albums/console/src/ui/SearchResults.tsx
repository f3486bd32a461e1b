import type { Message } from "../gen/albumd/v1/album_pb";
import { millis } from "../model/time";
import { useLiveQuery, useWorkspace } from "../state/hooks";
import { ConversationLink } from "./ConversationLink";
import { Failure, Loading } from "./parts";

export function SearchResults({ query }: { query: string }) {
  const { names } = useWorkspace();
  const search = useLiveQuery(
    async (api) => {
      const found = await api.albums.search({ query });
      for (const conversation of found.conversations) names.learn(conversation);
      return found;
    },
    (update) => update.case === "removal",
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
