import { MediaState, type Message } from "../gen/albumd/v1/album_pb";
import { useAction } from "../state/action";
import { useWorkspace } from "../state/hooks";
import { Icon } from "./Icon";
import { ActionFailure } from "./parts";

/** A button that has these messages' failed files downloaded again, if they have any. The feed tells how that goes. */
export function RetryFiles({ messages }: { messages: readonly Message[] }) {
  const { api, mayAct } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const failed = messages.filter(({ attachments }) =>
    attachments.some(({ state }) => state === MediaState.FAILED),
  );
  if (failed.length === 0 || !mayAct.value) return null;

  const retry = () => Promise.all(failed.map(({ id }) => api.queues.retryMedia({ messageId: id })));
  return (
    <div class="jobs">
      <p aria-busy={isBusy}>
        <button type="button" class="button" onClick={() => run(retry)}>
          <Icon name="retry" />
          Retry download
        </button>
      </p>
      <ActionFailure failure={failure} />
    </div>
  );
}
