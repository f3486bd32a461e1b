import { useState } from "preact/hooks";
import { workspaceName } from "./navigation";

const PREFIX = "albumd.note ";

export interface Note {
  text: string;
  set(text: string): void;
}

/** A note that is being typed. The tab keeps it until it is emptied, so it outlasts a token that expires. */
export function useNote(subject: string): Note {
  const key = PREFIX + JSON.stringify([workspaceName.value, subject]);
  const [text, setText] = useState(() => sessionStorage.getItem(key) ?? "");
  function set(typed: string) {
    if (typed) sessionStorage.setItem(key, typed);
    else sessionStorage.removeItem(key);
    setText(typed);
  }
  return { text, set };
}

export function hasUnsavedNotes(): boolean {
  return Object.keys(sessionStorage).some((key) => key.startsWith(PREFIX));
}
