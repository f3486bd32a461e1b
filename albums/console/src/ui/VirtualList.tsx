import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { drift, type Layout, layOut, offsetOf, rowsBetween } from "../model/rows";
import { useConstant } from "../state/hooks";

export interface RowProps<T> {
  item: T;
  /** Tab enters the list at one row. The arrow keys, Home and End reach the others. */
  tabIndex: 0 | -1;
}

interface Props<T> {
  label: string;
  items: readonly T[];
  /** Its outermost element takes the focus. */
  Row: ComponentType<RowProps<T>>;
  estimatedHeight: number;
  /** Called while the end of the list is in view or near it. */
  onNearEnd: (() => void) | undefined;
  /** What follows the last row. */
  children: ComponentChildren;
}

const OVERSCAN_PX = 600;

/** A list of any length that draws only the rows in view, and holds them still as others come and go. */
export function VirtualList<T extends { key: string }>(props: Props<T>) {
  const { label, items, Row, estimatedHeight, onNearEnd, children } = props;
  const { layout, observer } = useMeasuredLayout(items, estimatedHeight);
  const { scroller, top, bottom, onScroll } = useViewport(layout);
  const { focusedRow, onFocusIn, onKeyDown } = useRowFocus(layout, scroller);

  const height = offsetOf(layout, items.length);
  const isNearEnd = bottom + 2 * OVERSCAN_PX >= height;
  useEffect(() => {
    if (isNearEnd) onNearEnd?.();
  }, [isNearEnd, onNearEnd]);

  const rows = rowsBetween(layout, top - OVERSCAN_PX, bottom + OVERSCAN_PX);
  // The focused row is drawn wherever it is: it may hold an open lightbox.
  if (focusedRow >= 0 && !rows.includes(focusedRow)) rows.push(focusedRow);
  rows.sort((a, b) => a - b);
  const tabStop = focusedRow >= 0 ? focusedRow : rowsBetween(layout, top, top)[0];

  return (
    <div class="scroller" ref={scroller} onScroll={onScroll}>
      <ul class="rows" aria-label={label} style={{ height: `${height}px` }} onKeyDown={onKeyDown}>
        {rows.map((row) => {
          const item = items[row] as T;
          return (
            <li
              key={item.key}
              data-key={item.key}
              aria-posinset={row + 1}
              aria-setsize={items.length}
              style={{ top: `${offsetOf(layout, row)}px` }}
              ref={observer}
              onFocusIn={() => onFocusIn(item.key)}
            >
              <StableRow Row={Row} item={item} tabIndex={row === tabStop ? 0 : -1} />
            </li>
          );
        })}
      </ul>
      {children}
    </div>
  );
}

/** Scrolling renders the list again, but not the rows that it already has. */
function StableRow<T>({ Row, item, tabIndex }: RowProps<T> & { Row: ComponentType<RowProps<T>> }) {
  return useMemo(() => <Row item={item} tabIndex={tabIndex} />, [Row, item, tabIndex]);
}

function useMeasuredLayout(items: readonly { key: string }[], estimatedHeight: number) {
  const [measured, setMeasured] = useState({ heights: new Map<string, number>() });
  const observer = useConstant(() => {
    const { heights } = measured;
    const resizes = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) {
        heights.set(target.getAttribute("data-key") ?? "", Math.ceil(contentRect.height));
      }
      setMeasured({ heights });
    });
    return (row: HTMLElement | null) => {
      if (row) resizes.observe(row);
      return () => void (row && resizes.unobserve(row));
    };
  });
  const keys = useMemo(() => items.map((item) => item.key), [items]);
  const layout = useMemo(
    () => layOut(keys, (key) => measured.heights.get(key) ?? estimatedHeight),
    [keys, measured, estimatedHeight],
  );
  return { layout, observer };
}

function useViewport(layout: Layout) {
  const scroller = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState({ layout, top: 0 });
  const onScroll = () => setSeen({ layout, top: scroller.current?.scrollTop ?? 0 });

  useLayoutEffect(() => {
    if (!scroller.current || seen.layout === layout) return;
    const shift = drift(seen.layout, layout, seen.top);
    if (shift !== 0) scroller.current.scrollTop += shift;
    onScroll();
  });

  const top = seen.top + drift(seen.layout, layout, seen.top);
  // No list is taller than the window, and the overscan covers its growing.
  return { scroller, top, bottom: top + innerHeight, onScroll };
}

function useRowFocus({ keys }: Layout, scroller: { current: HTMLElement | null }) {
  const [focus, setFocus] = useState({ key: "", byKeyboard: false });
  const focusedRow = useMemo(() => keys.indexOf(focus.key), [keys, focus]);

  useLayoutEffect(() => {
    if (!focus.byKeyboard) return;
    const row = scroller.current?.querySelector<HTMLElement>(`[data-key="${CSS.escape(focus.key)}"] > *`);
    row?.focus({ preventScroll: true });
    row?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [focus, scroller]);

  function onKeyDown(event: KeyboardEvent) {
    const moves = { ArrowDown: focusedRow + 1, ArrowUp: focusedRow - 1, Home: 0, End: keys.length - 1 };
    const key = keys[moves[event.key as keyof typeof moves]];
    if (key === undefined) return;
    event.preventDefault();
    setFocus({ key, byKeyboard: true });
  }

  return { focusedRow, onKeyDown, onFocusIn: (key: string) => setFocus({ key, byKeyboard: false }) };
}
