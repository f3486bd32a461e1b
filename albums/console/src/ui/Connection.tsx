import { useWorkspace } from "../state/hooks";
import { Icon } from "./Icon";

const LABELS = { connecting: "Connecting", live: "Live", offline: "Offline" };

export function ConnectionLight() {
  const connection = useWorkspace().connection.value;
  return (
    <span class="connection" data-state={connection}>
      {LABELS[connection]}
    </span>
  );
}

export function OfflineNotice({ isOffline }: { isOffline: boolean }) {
  return (
    <div class="offline" role="status">
      {isOffline && (
        <p>
          <Icon name="offline" />
          <span>
            <strong>You are offline.</strong> This page keeps trying, and catches up once albumd answers.
          </span>
        </p>
      )}
    </div>
  );
}
