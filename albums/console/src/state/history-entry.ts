import { useLayoutEffect, useRef } from "preact/hooks";
import { useConstant } from "./hooks";

/**
 * Gives a component an entry of its own in the browser's history, so that Back calls `onLeave`.
 * The function that it returns goes back too, and so leaves no entry behind.
 */
export function useHistoryEntry(onLeave: () => void): () => void {
  const hasLeft = useRef(false);
  const first = useConstant(() => ({
    onLeave,
    leave() {
      if (!hasLeft.current) history.back();
      hasLeft.current = true;
    },
  }));

  useLayoutEffect(() => {
    const onBack = () => {
      hasLeft.current = true;
      first.onLeave();
    };
    history.pushState(null, "");
    addEventListener("popstate", onBack);
    return () => {
      removeEventListener("popstate", onBack);
      first.leave();
    };
  }, [first]);
  return first.leave;
}
