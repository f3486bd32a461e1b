import type { Conversation } from "albumd/v1";
import { useRef, useState } from "preact/hooks";
import { addressesOf } from "../model/addresses";
import { hrefOf } from "../model/route";
import { endOfDay, lastDayBefore, timeFormats } from "../model/time";
import { useAction } from "../state/action";
import { useWorkspace } from "../state/hooks";
import { route } from "../state/navigation";
import { idsOf } from "../state/timeline";
import { Choice } from "./Choice";
import { Icon } from "./Icon";
import { ActionFailure, Time, ViewHeader } from "./parts";

const PAUSES = [
  ["30 minutes", 1_800n],
  ["2 hours", 7_200n],
  ["1 day", 86_400n],
] as const;

/** No consumer can have this name. */
const EVERY_CONSUMER = "*";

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

  // A conversation does not say for which consumer it is paused.
  const [paused, resume] = consumers.length > 1 ? ["A consumer", "Resume all"] : ["The bot", "Resume bot"];

  async function pause(whom: string, seconds: bigint) {
    const consumer = whom === EVERY_CONSUMER ? "" : whom;
    await api.queues.pauseConversation({ scope, consumer, duration: { seconds } });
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
            onClick={() => (pausedUntil ? run(() => pause(EVERY_CONSUMER, 0n)) : toggle("pause"))}
          >
            {pausedUntil ? resume : "Pause bot"}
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
      {choosing === "pause" && <PauseForm onPause={(whom, seconds) => run(() => pause(whom, seconds))} />}
      <ActionFailure failure={failure} />
      <div aria-live="polite">
        {pausedUntil && (
          <p class="toolbar paused">
            <Icon name="pause" />
            <span>
              {paused} is paused until <Time at={pausedUntil} format="dayAndTime" />.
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

/** A paused consumer loses the jobs that staff answer, which is wrong for one such as an archive. So none is presumed. */
function PauseForm({ onPause }: { onPause: (whom: string, seconds: bigint) => void }) {
  const { consumers } = useWorkspace();
  const [chosen, setChosen] = useState("");
  const whom = consumers.length > 1 ? chosen : consumers[0];
  return (
    <p class="toolbar">
      {consumers.length > 1 ? (
        <>
          Keep this chat from
          <Choice
            label="Consumer to pause"
            none="Choose a consumer"
            options={[
              ...consumers.map((name): [string, string] => [name, name]),
              [EVERY_CONSUMER, "Every consumer"],
            ]}
            value={chosen}
            onChoose={setChosen}
          />
          for
        </>
      ) : (
        "Keep this chat from the bot for"
      )}
      {PAUSES.map(([length, seconds]) => (
        <button
          key={length}
          type="button"
          class="button"
          disabled={!whom}
          onClick={() => whom && onPause(whom, seconds)}
        >
          {length}
        </button>
      ))}
    </p>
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
