import { useState } from "preact/hooks";
import { MediaState, type Message } from "../gen/albumd/v1/album_pb";
import { useAction } from "../state/action";
import { useWorkspace } from "../state/hooks";
import { Icon } from "./Icon";
import { PassingButton } from "./PassingButton";
import { ActionFailure } from "./parts";

const hasFile = ({ attachments }: Message, state: MediaState) =>
  attachments.some((file) => file.state === state);

/** A button that has these messages' failed files downloaded again, if they have any, and how that went. */
export function RetryFiles({ messages }: { messages: readonly Message[] }) {
  const { api, mayAct } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const [tried, setTried] = useState<{ at: Date; versions: Map<string, bigint> }>();
  const failed = messages.filter((message) => hasFile(message, MediaState.FAILED));
  const retried = messages.filter(({ id }) => tried?.versions.has(id));
  // A try can fail before the feed has shown it as pending, so only a new version says that it is over.
  const isUnderWay =
    isBusy ||
    retried.some((one) => one.version === tried?.versions.get(one.id) || hasFile(one, MediaState.PENDING));
  if (!mayAct.value || (failed.length === 0 && !isUnderWay)) return null;

  async function retry() {
    setTried(undefined);
    await Promise.all(failed.map(({ id }) => api.queues.retryMedia({ messageId: id })));
    setTried({ at: new Date(), versions: new Map(failed.map(({ id, version }) => [id, version])) });
  }

  const hasFailedAgain = !isUnderWay && retried.some((one) => failed.includes(one));
  return (
    <>
      <div class="actions">
        <span aria-busy={isUnderWay}>
          <PassingButton onClick={() => failed.length > 0 && run(retry)}>
            <Icon name="retry" />
            Retry download
          </PassingButton>
        </span>
        <small aria-live="polite">
          {isUnderWay && "Trying again…"}
          {hasFailedAgain && `Tried again at ${tried?.at.toLocaleTimeString()}, and it failed.`}
        </small>
      </div>
      <ActionFailure failure={failure} />
    </>
  );
}
