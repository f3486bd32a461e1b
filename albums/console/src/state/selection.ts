import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";
import { millis } from "../model/time";

/** How many items matched a queue's filter, and when. */
export interface Count {
  total: number;
  at: Timestamp | undefined;
}

/** The items of a queue that a person has ticked. */
export interface Selection<T> {
  items: T[];
  /** It is there if they chose all that matched at that count, shown or not. Later items are no part of it. */
  all: Count | undefined;
  has(item: T): boolean;
  toggle(item: T): void;
  selectAll(count: Count): void;
  clear(): void;
}

/** An item that leaves the queue leaves the selection. */
export function useSelection<T>(
  shown: readonly T[],
  keyOf: (item: T) => string,
  queuedAt: (item: T) => Timestamp | undefined,
): Selection<T> {
  const [chosen, setChosen] = useState<Set<string> | Count>(new Set());
  const has = (item: T) =>
    chosen instanceof Set ? chosen.has(keyOf(item)) : millis(queuedAt(item)) <= millis(chosen.at);
  return {
    items: shown.filter(has),
    all: chosen instanceof Set ? undefined : chosen,
    has,
    toggle: (item) =>
      setChosen(new Set(shown.filter((one) => has(one) !== (keyOf(one) === keyOf(item))).map(keyOf))),
    selectAll: setChosen,
    clear: () => setChosen(new Set()),
  };
}
