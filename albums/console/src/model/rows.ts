// The geometry of a long list of which only the rows in view are drawn.

export interface Layout {
  keys: string[];
  /** Where each row starts, and last where the list ends. */
  offsets: number[];
}

export function layOut(keys: string[], heightOf: (key: string) => number): Layout {
  const offsets = [0];
  let end = 0;
  for (const key of keys) {
    end += heightOf(key);
    offsets.push(end);
  }
  return { keys, offsets };
}

export function offsetOf({ offsets }: Layout, row: number): number {
  return offsets[row] ?? 0;
}

/** The row at `y`, or the nearest one. */
function rowAt(layout: Layout, y: number): number {
  let [low, high] = [0, layout.keys.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (offsetOf(layout, middle) <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function rowsBetween(layout: Layout, top: number, bottom: number): number[] {
  if (layout.keys.length === 0) return [];
  const first = rowAt(layout, top);
  return Array.from({ length: rowAt(layout, bottom) - first + 1 }, (_, i) => first + i);
}

/** How far to scroll so that the row at `top` stays still, or if that has gone, the one after it. */
export function drift(before: Layout, after: Layout, top: number): number {
  if (before === after) return 0;
  const first = rowAt(before, top);
  for (const row of [first, first + 1]) {
    const moved = after.keys.indexOf(before.keys[row] ?? "");
    if (moved >= 0) return offsetOf(after, moved) - offsetOf(before, row);
  }
  return 0;
}
