import { useRef, useState } from "preact/hooks";
import { explain, isOutage } from "../api/errors";
import { useReconnect } from "./hooks";

/** The progress of a change that a person asks for. `run` ignores a second press while it is busy. */
export function useAction() {
  const [isBusy, setBusy] = useState(false);
  // A second press can come before the state above has been drawn.
  const isRunning = useRef(false);
  const [error, setError] = useState<unknown>();
  useReconnect(() => setError((held: unknown) => (isOutage(held) ? undefined : held)));

  async function run(action: () => Promise<unknown>): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setBusy(true);
    setError(undefined);
    try {
      await action();
    } catch (error) {
      setError(error);
    } finally {
      isRunning.current = false;
      setBusy(false);
    }
  }

  return { run, isBusy, failure: error ? explain(error) : undefined };
}
