import { useState } from "preact/hooks";
import { explain } from "../api/errors";

/** The progress of a change that a person asks for. `run` ignores a second press while it is busy. */
export function useAction() {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function run(action: () => Promise<unknown>): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    setFailure(undefined);
    try {
      await action();
    } catch (error) {
      setFailure(explain(error));
    } finally {
      setBusy(false);
    }
  }

  return { run, isBusy, failure };
}
