import { useEffect, useState } from "preact/hooks";

const TYPING_PAUSE_MS = 200;

/** What a field held when its typist last paused. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
