import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Layout, layOut, offsetOf, rowsBetween } from "../model/rows";
import { useConstant } from "../state/hooks";
import { useViewport } from "../state/viewport";
import { Icon } from "./Icon";

export interface RowProps<T> {
  item: T;
  /** Tab enters the list at one row. The arrow keys, Home and End reach the others. */
  tabIndex: 0 | -1;
}

export interface ListProps<T> {
  label: string;
  items: readonly T[];
  /** Its outermost element takes the focus. */
  Row: ComponentType<RowProps<T>>;
  estimatedHeight: number;
  /** It opens at its last row and stays there as rows are added. Its far end is then its top. */
  fromBottom?: boolean;
  /** Each new object here scrolls to that row and gives it the focus. */
  sought?: { key: string };
}

interface Props<T> extends ListProps<T> {
  /** Called while the far end of the list is in view or near it. */
  onNearEnd: (() => void) | undefined;
  /** What stands at the far end. */
  children: ComponentChildren;
}

const OVERSCAN_PX = 600;

/** A list of any length that draws only the rows in view, and holds them still as others come and go. */
export function VirtualList<T extends { key: string }>(props: Props<T>) {
  const { label, items, Row, estimatedHeight, fromBottom = false, sought, onNearEnd, children } = props;
  const { layout, observer } = useMeasuredLayout(items, estimatedHeight);
  const { scroller, list, top, bottom, isAtBottom, onScroll } = useViewport(layout, fromBottom);
  const { focusedRow, goTo, onFocusIn, onKeyDown } = useRowFocus(layout, scroller, sought);

  const height = offsetOf(layout, items.length);
  const isNearEnd = (fromBottom ? top : height - bottom) <= 2 * OVERSCAN_PX;
  useEffect(() => {
    if (isNearEnd) onNearEnd?.();
  }, [isNearEnd, onNearEnd]);

  const rows = rowsBetween(layout, top - OVERSCAN_PX, bottom + OVERSCAN_PX);
  // The focused row is drawn wherever it is: it may hold an open lightbox.
  if (focusedRow >= 0 && !rows.includes(focusedRow)) rows.push(focusedRow);
  rows.sort((a, b) => a - b);
  const nearEdge = fromBottom ? bottom - 1 : top;
  const tabStop = focusedRow >= 0 ? focusedRow : rowsBetween(layout, nearEdge, nearEdge)[0];

  return (
    <div class="scroller" ref={scroller} onScroll={onScroll}>
      {fromBottom && <div class="far-end">{children}</div>}
      <ul class="rows" ref={list} aria-label={label} style={{ height: `${height}px` }} onKeyDown={onKeyDown}>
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
      {!fromBottom && children}
      {fromBottom && !isAtBottom && (
        <div class="to-bottom">
          <button type="button" class="button" onClick={() => goTo(items.length - 1)}>
            <Icon name="down" />
            Latest
          </button>
        </div>
      )}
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

function useRowFocus({ keys }: Layout, scroller: { current: HTMLElement | null }, sought?: { key: string }) {
  const [focus, setFocus] = useState({ key: "", mustMove: false });
  const focusedRow = useMemo(() => keys.indexOf(focus.key), [keys, focus]);

  useLayoutEffect(() => sought && setFocus({ key: sought.key, mustMove: true }), [sought]);
  useLayoutEffect(() => {
    if (!focus.mustMove) return;
    const row = scroller.current?.querySelector<HTMLElement>(`[data-key="${CSS.escape(focus.key)}"] > *`);
    row?.focus({ preventScroll: true });
    row?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [focus, scroller]);

  function goTo(row: number) {
    const key = keys[row];
    if (key === undefined) return;
    setFocus({ key, mustMove: true });
    if (row === keys.length - 1) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }

  function onKeyDown(event: KeyboardEvent) {
    const moves = { ArrowDown: focusedRow + 1, ArrowUp: focusedRow - 1, Home: 0, End: keys.length - 1 };
    const row = moves[event.key as keyof typeof moves];
    if (keys[row] === undefined) return;
    event.preventDefault();
    goTo(row);
  }

  return { focusedRow, goTo, onKeyDown, onFocusIn: (key: string) => setFocus({ key, mustMove: false }) };
}
