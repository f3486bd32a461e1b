import type { Message } from "albumd/v1";
import { hrefOf, type Route } from "../model/route";
import { sameScope } from "../model/scope";
import { summary } from "../model/wording";
import { useWorkspace } from "../state/hooks";
import { route } from "../state/navigation";
import { Icon } from "./Icon";
import { Avatar, Time } from "./parts";

interface Props {
  message: Message;
  /** Where in the conversation it leads, if not to the latest message. */
  place?: Pick<Route, "until" | "albumId">;
  tabIndex?: number;
}

/** A conversation in the sidebar, with one of its messages. */
export function ConversationLink({ message, place, tabIndex }: Props) {
  const { scope } = message;
  const name = useWorkspace().names.of(scope, message);
  return (
    <a
      class="conversation"
      href={hrefOf({ view: "timeline", scope, ...place })}
      aria-current={!place && sameScope(route.value.scope, scope) ? "page" : undefined}
      tabIndex={tabIndex}
    >
      <Avatar name={name} />
      <bdi class="name">{name}</bdi>
      <Time at={message.sortTime} format="brief" />
      <span class="preview">
        {message.albumId && <Icon name="mosaic" />}
        <bdi>{summary(message)}</bdi>
      </span>
    </a>
  );
}
