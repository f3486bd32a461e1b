// Acting on several items of a queue at once.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { plural } from "../model/wording";
import { useAction } from "../state/action";
import { useWorkspace } from "../state/hooks";
import { useNote } from "../state/note";
import type { Count, Selection } from "../state/selection";
import { Confirmation, NoteField } from "./ActionParts";
import { ActionFailure } from "./parts";

export function SelectBox<T>({ selection, item }: { selection: Selection<T>; item: T }) {
  return useWorkspace().mayAct.value ? (
    <input
      type="checkbox"
      aria-label="Select"
      checked={selection.has(item)}
      onChange={() => selection.toggle(item)}
    />
  ) : null;
}

export interface BulkAction {
  verb: string;
  warning: string;
  /** Gives the words for what it did to the `count` that were selected. */
  run(note: string, count: number): Promise<string>;
}

interface Props<T> {
  noun: string;
  /** How many match the filter. */
  matching: Count;
  selection: Selection<T>;
  actions: BulkAction[];
  onChange: () => Promise<unknown>;
  /** Further fields for the actions. */
  children?: ComponentChildren;
}

/** It is beneath the cards, so that none of them moves as it grows. */
export function BulkBar<T>({ noun, matching, selection, actions, onChange, children }: Props<T>) {
  const { mayAct } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const note = useNote(`selected ${noun}s`);
  const [asked, setAsked] = useState<string>();
  const [report, setReport] = useState("");
  // Each button here goes once it has been pressed, and leaves the focus on this.
  const status = useRef<HTMLParagraphElement>(null);
  const { total } = matching;
  const count = selection.size(total);
  const action = actions.find(({ verb }) => verb === asked);
  if (asked && count === 0 && !isBusy) setAsked(undefined);

  function select(all?: Count) {
    status.current?.focus();
    if (all) selection.selectAll(all);
    else selection.clear();
  }

  async function confirm({ run: change }: BulkAction) {
    try {
      setReport(await change(note.text, count));
      select();
      note.set("");
    } finally {
      setAsked(undefined);
      await onChange();
    }
  }

  return (
    <section class="bulk" aria-label="Selection">
      <p role="status" tabIndex={-1} ref={status}>
        {count > 0
          ? `${count.toLocaleString("en")} of ${plural(total, noun)} selected.`
          : `${report} ${plural(total, noun)} in all.`}
      </p>
      {mayAct.value && total > count && (
        <button type="button" class="link" onClick={() => select(matching)}>
          Select all {total.toLocaleString("en")}
        </button>
      )}
      {count > 0 && (
        <button type="button" class="link" onClick={() => select()}>
          Clear selection
        </button>
      )}
      {count > 0 && action && (
        <Confirmation
          yes={`Yes, ${action.verb.toLowerCase()} ${count.toLocaleString("en")}`}
          isBusy={isBusy}
          onYes={() => run(() => confirm(action))}
          onCancel={() => setAsked(undefined)}
        >
          {action.verb} {plural(count, noun)}? {action.warning}
        </Confirmation>
      )}
      {count > 0 && (
        <div class="field-row">
          <NoteField note={note} label="Note for the selection" />
          {children}
          {actions.map(({ verb }) => (
            <button
              key={verb}
              type="button"
              class="button"
              aria-pressed={verb === asked}
              onClick={() => setAsked(verb)}
            >
              {verb} selected
            </button>
          ))}
        </div>
      )}
      <ActionFailure failure={failure} />
    </section>
  );
}
