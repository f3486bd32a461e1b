import { useRef, useState } from "preact/hooks";
import type { Conversation } from "../gen/albumd/v1/album_service_pb";
import { addressesOf } from "../model/addresses";
import { hrefOf } from "../model/route";
import { endOfDay, lastDayBefore, timeFormats } from "../model/time";
import { useAction } from "../state/action";
import { useWorkspace } from "../state/hooks";
import { route } from "../state/navigation";
import { idsOf } from "../state/timeline";
import { Icon } from "./Icon";
import { ActionFailure, Time, ViewHeader } from "./parts";

const PAUSES = [
  ["30 minutes", 1_800n],
  ["2 hours", 7_200n],
  ["1 day", 86_400n],
] as const;

interface Props {
  conversation: Conversation | undefined;
  /** Called when a person has begun or ended a pause. */
  onPause: () => Promise<unknown>;
}

/** Whose conversation it is, whether the bot is paused in it, and which part of it shows. */
export function TimelineHeader({ conversation, onPause }: Props) {
  const { api, names, mayAct, consumers } = useWorkspace();
  const { scope, until, threadId } = route.value;
  const [choosing, setChoosing] = useState<"date" | "pause">();
  const toggle = (choice: typeof choosing) => setChoosing(choosing === choice ? undefined : choice);
  const { run, failure } = useAction();
  const pauseButton = useRef<HTMLButtonElement>(null);
  const pausedUntil = conversation?.pausedUntil;

  async function pause(seconds: bigint) {
    await api.queues.pauseConversation({ scope, duration: { seconds } });
    await onPause();
    pauseButton.current?.focus();
    setChoosing(undefined);
  }

  const addresses = scope && addressesOf([scope.conversationId, ...idsOf(conversation)], scope.provider);
  const subtitle = addresses
    ? [...addresses, scope.provider, scope.accountId].join(" · ")
    : "Every conversation";
  return (
    <div class="timeline-header">
      <ViewHeader title={scope ? names.of(scope) : "All activity"} subtitle={subtitle}>
        {conversation && mayAct.value && consumers.length > 0 && (
          <button
            type="button"
            class="button"
            ref={pauseButton}
            aria-expanded={pausedUntil ? undefined : choosing === "pause"}
            onClick={() => (pausedUntil ? run(() => pause(0n)) : toggle("pause"))}
          >
            {pausedUntil ? "Resume bot" : "Pause bot"}
          </button>
        )}
        <button
          type="button"
          class="icon-button"
          aria-label="Jump to date"
          title="Jump to date"
          aria-expanded={choosing === "date"}
          onClick={() => toggle("date")}
        >
          <Icon name="calendar" />
        </button>
      </ViewHeader>
      {choosing === "date" && <DateForm />}
      {choosing === "pause" && (
        <p class="toolbar">
          Keep this chat from the bot for
          {PAUSES.map(([length, seconds]) => (
            <button key={length} type="button" class="button" onClick={() => run(() => pause(seconds))}>
              {length}
            </button>
          ))}
        </p>
      )}
      <ActionFailure failure={failure} />
      <div aria-live="polite">
        {pausedUntil && (
          <p class="toolbar paused">
            <Icon name="pause" />
            <span>
              The bot is paused until <Time at={pausedUntil} format="dayAndTime" />. It then gets what staff
              have not answered.
            </span>
          </p>
        )}
      </div>
      {(until || threadId) && (
        <p class="toolbar">
          <span>
            Showing {threadId ? <bdi>thread {threadId}</bdi> : "messages"}
            {until && ` up to ${timeFormats.exact(new Date(until - 1))}`}
          </span>
          <a class="link" href={hrefOf({ view: "timeline", scope })}>
            Show everything
          </a>
        </p>
      )}
    </div>
  );
}

function DateForm() {
  const [day, setDay] = useState(lastDayBefore(route.value.until ?? Date.now()));

  function submit(event: Event) {
    event.preventDefault();
    location.hash = hrefOf({ ...route.value, view: "timeline", until: endOfDay(day), messageId: undefined });
  }

  return (
    <form class="toolbar" onSubmit={submit}>
      <input
        type="date"
        aria-label="Date"
        required
        max="9999-12-30"
        value={day}
        onInput={(event) => setDay(event.currentTarget.value)}
      />
      <button type="submit" class="button primary">
        Go
      </button>
    </form>
  );
}
