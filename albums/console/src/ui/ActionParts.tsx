// The pieces with which a person acts on one card or on a selection.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useConstant } from "../state/hooks";
import type { Note } from "../state/note";

export function NoteField({
  note,
  label = "Note",
  readOnly,
}: {
  note: Note;
  label?: string;
  readOnly?: boolean;
}) {
  return (
    <input
      aria-label={label}
      placeholder="Note (optional)"
      maxLength={1000}
      readOnly={readOnly}
      value={note.text}
      onInput={(event) => note.set(event.currentTarget.value)}
    />
  );
}

interface ButtonProps {
  isMain?: boolean;
  disabled?: boolean;
  /** Its item has left the queue. It does nothing, but keeps the focus. */
  isOver?: boolean;
  onPress: () => void;
  children: ComponentChildren;
}

/** The second click of a double click does nothing, since something else may be under the pointer by then. */
export function ActionButton({ isMain, disabled, isOver, onPress, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={isMain ? "button primary" : "button"}
      disabled={disabled}
      aria-disabled={isOver}
      onClick={(event) => !isOver && event.detail < 2 && onPress()}
    >
      {children}
    </button>
  );
}

interface ConfirmationProps {
  yes: string;
  isBusy: boolean;
  isOver?: boolean;
  onYes: () => void;
  onCancel: () => void;
  children: ComponentChildren;
}

/** The focus stays on the button that asked for it, so that pressing a key twice cannot answer it. */
export function Confirmation({ yes, isBusy, isOver, onYes, onCancel, children }: ConfirmationProps) {
  const area = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [asker, callout] = [document.activeElement, area.current];
    callout?.scrollIntoView({ block: "nearest" });
    return () => {
      if (callout?.contains(document.activeElement) && asker instanceof HTMLElement) asker.focus();
    };
  }, []);
  return (
    <div class="callout warn confirmation" role="alert" aria-busy={isBusy} ref={area}>
      <span>{children}</span>
      <ActionButton isOver={isOver} onPress={onCancel}>
        Cancel
      </ActionButton>
      <ActionButton isOver={isOver} onPress={onYes}>
        {yes}
      </ActionButton>
    </div>
  );
}

const READING_MS = 2_000;

/** Whether this person's press was the one that counted. It is absent if they pressed nothing. */
export type Attempt = "won" | "lost" | undefined;

interface EndingProps {
  attempt: Attempt;
  note: Note;
  leave: () => void;
  children: ComponentChildren;
}

/** What became of an item. It lies over the card, so that no card changes its place. Bad news stays until it is closed. */
export function Ending({ attempt, note, leave, children }: EndingProps) {
  const banner = useRef<HTMLDivElement>(null);
  const isNoteLost = note.text.trim() !== "";
  const stays = attempt === "lost" || isNoteLost;
  const close = useConstant(() => () => {
    note.set("");
    leave();
  });
  useEffect(() => {
    const timer = stays ? undefined : setTimeout(close, READING_MS);
    return () => clearTimeout(timer);
  }, [stays, close]);
  useLayoutEffect(() => {
    const card = banner.current?.closest(".card");
    return () => {
      if (card?.contains(document.activeElement)) card.parentElement?.focus({ preventScroll: true });
    };
  }, []);

  return (
    <div class={`ending callout ${stays ? "warn" : attempt ? "good" : "plain"}`} role="status" ref={banner}>
      <div>
        {attempt === "lost" && <p>Someone else dealt with this first, so your press changed nothing.</p>}
        <p>{children}</p>
        {isNoteLost && <p>Your note was not saved, and is still below.</p>}
      </div>
      {stays && (
        <button type="button" class="link" onClick={close}>
          Close
        </button>
      )}
    </div>
  );
}
