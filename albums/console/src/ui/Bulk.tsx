// Acting on several items of a queue at once.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { BulkResult } from "../api/queues";
import { plural } from "../model/wording";
import { useAction } from "../state/action";
import { useWorkspace } from "../state/hooks";
import type { Count, Selection } from "../state/selection";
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
  /** The verb's past participle, in lower case. */
  done: string;
  warning: string;
  run(note: string): Promise<BulkResult>;
}

interface Props<T> {
  noun: string;
  /** How many match the filter, and how many of them are ticked. */
  matching: Count;
  ticked: number;
  selection: Selection<T>;
  actions: BulkAction[];
  onChange: () => Promise<unknown>;
  /** Further fields for the actions. */
  children?: ComponentChildren;
}

/** It is beneath the cards, so that none of them moves as it grows. */
export function BulkBar<T>({ noun, matching, ticked, selection, actions, onChange, children }: Props<T>) {
  const { mayAct } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const [note, setNote] = useState("");
  const [asked, setAsked] = useState<string>();
  const [report, setReport] = useState("");
  const { total } = matching;
  const count = selection.all ? Math.min(selection.all.total, total) : ticked;
  const action = actions.find(({ verb }) => verb === asked);
  if (asked && count === 0 && !isBusy) setAsked(undefined);

  async function confirm({ done, run: change }: BulkAction) {
    try {
      const { resolved, skipped } = await change(note);
      const causes =
        skipped.length > 0
          ? ` Left as they were: ${skipped.length} (${[...new Set(skipped)].slice(0, 3).join("; ")}).`
          : "";
      setReport(`${plural(resolved, noun)} ${done}.${causes}`);
      selection.clear();
      setNote("");
    } finally {
      setAsked(undefined);
      await onChange();
    }
  }

  return (
    <section class="bulk" aria-label="Selection">
      <p role="status">
        {count > 0
          ? `${count.toLocaleString("en")} of ${plural(total, noun)} selected.`
          : `${report} ${plural(total, noun)} in all.`}
      </p>
      {mayAct.value && total > count && (
        <button type="button" class="link" onClick={() => selection.selectAll(matching)}>
          Select all {total.toLocaleString("en")}
        </button>
      )}
      {count > 0 && (
        <button type="button" class="link" onClick={selection.clear}>
          Clear selection
        </button>
      )}
      {count > 0 && action && (
        <div class="callout warn confirmation" role="alert" aria-busy={isBusy}>
          <span>
            {action.verb} {plural(count, noun)}? {action.warning}
          </span>
          {/* The second click of a double click must not confirm what the first one asked for. */}
          <button
            type="button"
            class="button primary"
            onClick={(event) => event.detail < 2 && run(() => confirm(action))}
          >
            Yes, {action.verb.toLowerCase()} {count.toLocaleString("en")}
          </button>
        </div>
      )}
      {count > 0 && (
        <div class="field-row">
          <input
            aria-label="Note for the selection"
            placeholder="Note (optional)"
            maxLength={1000}
            value={note}
            onInput={(event) => setNote(event.currentTarget.value)}
          />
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
