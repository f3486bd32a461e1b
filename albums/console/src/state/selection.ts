import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";
import { millis } from "../model/time";

/** How many items matched a queue's filter, and when. */
export interface Count {
  total: number;
  at: Timestamp | undefined;
}

/** The items of a queue that a person has chosen: `all` without `unticked`, and `ticked` besides. */
export interface Selection<T> {
  /** It is there if they chose all that matched at that count, shown or not. Later items are no part of it. */
  all: Count | undefined;
  unticked: T[];
  ticked: T[];
  /** How many that is, now that `total` match. */
  size(total: number): number;
  has(item: T): boolean;
  toggle(item: T): void;
  selectAll(count: Count): void;
  clear(): void;
}

interface Traits<T> {
  keyOf(item: T): string;
  queuedAt(item: T): Timestamp | undefined;
  /** How many of the count's items one card stands for. */
  sizeOf(item: T): number;
}

/** An item that leaves the queue leaves the selection. */
export function useSelection<T>(shown: readonly T[], { keyOf, queuedAt, sizeOf }: Traits<T>): Selection<T> {
  const [all, setAll] = useState<Count>();
  const [byHand, setByHand] = useState(new Map<string, { item: T; isTicked: boolean }>());
  const isInAll = (item: T) => !!all && millis(queuedAt(item)) <= millis(all.at);
  const has = (item: T) => byHand.get(keyOf(item))?.isTicked ?? isInAll(item);
  const sum = (items: T[]) => items.reduce((sum, item) => sum + sizeOf(item), 0);
  const ticked = shown.filter((item) => has(item) && !isInAll(item));
  const leftOut = sum(shown.filter((item) => !has(item) && isInAll(item)));

  function reset(count?: Count) {
    setAll(count);
    setByHand(new Map());
  }
  return {
    all,
    unticked: [...byHand.values()].flatMap(({ item, isTicked }) => (isTicked ? [] : [item])),
    ticked,
    size: (total) => Math.max(0, Math.min((all?.total ?? 0) + sum(ticked), total) - leftOut),
    has,
    toggle: (item) => setByHand(new Map(byHand).set(keyOf(item), { item, isTicked: !has(item) })),
    selectAll: reset,
    clear: () => reset(),
  };
}
