import { useState } from "preact/hooks";

/** The items of a queue that a person has ticked, or all that match its filter, shown or not. */
export interface Selection<T> {
  items: T[];
  isAll: boolean;
  has(item: T): boolean;
  toggle(item: T): void;
  selectAll(): void;
  clear(): void;
}

/** An item that leaves the queue leaves the selection. */
export function useSelection<T>(shown: readonly T[], keyOf: (item: T) => string): Selection<T> {
  const [chosen, setChosen] = useState<ReadonlySet<string> | "all">(new Set());
  const has = (item: T) => chosen === "all" || chosen.has(keyOf(item));
  return {
    items: shown.filter(has),
    isAll: chosen === "all",
    has,
    toggle: (item) =>
      setChosen(new Set(shown.filter((one) => has(one) !== (keyOf(one) === keyOf(item))).map(keyOf))),
    selectAll: () => setChosen("all"),
    clear: () => setChosen(new Set()),
  };
}
