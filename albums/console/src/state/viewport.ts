import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { drift, type Layout, offsetOf } from "../model/rows";

/** A zoomed page scrolls by fractions of a pixel, and may stop just short of the bottom. */
const BOTTOM_SLACK_PX = 2;

/**
 * Which part of a list is in view. It holds that part still as rows come, go and change their height.
 * At the end where new rows come, it shows them instead.
 */
export function useViewport(layout: Layout, fromBottom: boolean) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLUListElement>(null);
  const [height, setHeight] = useState(innerHeight);
  const [, setDrawnAt] = useState("");
  const seen = useRef({ layout, top: 0, scrollTop: 0, isAtBottom: fromBottom });

  function look() {
    if (!scroller.current || !list.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    const last = seen.current;
    // A list that grows moves its bottom out of view too, so only scrolling up leaves the bottom.
    const isAtBottom =
      scrollHeight - scrollTop - clientHeight <= BOTTOM_SLACK_PX ||
      (last.isAtBottom && scrollTop >= last.scrollTop);
    const top = scrollTop - list.current.offsetTop;
    seen.current = { layout: last.layout, top, scrollTop, isAtBottom: fromBottom && isAtBottom };
  }

  function onScroll() {
    look();
    setDrawnAt(`${seen.current.top} ${seen.current.isAtBottom}`);
  }

  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([entry]) => entry && setHeight(entry.contentRect.height));
    if (scroller.current) resizes.observe(scroller.current);
    return () => resizes.disconnect();
  }, []);

  const shift = () =>
    fromBottom || seen.current.top > 0 ? drift(seen.current.layout, layout, seen.current.top) : 0;
  // biome-ignore lint/correctness/useExhaustiveDependencies: these two are what moves the rows
  useLayoutEffect(() => {
    if (!scroller.current) return;
    look();
    if (seen.current.isAtBottom) scroller.current.scrollTop = scroller.current.scrollHeight;
    else if (shift() !== 0) scroller.current.scrollTop += shift();
    seen.current.layout = layout;
    onScroll();
  }, [layout, height]);

  const { isAtBottom } = seen.current;
  const top = isAtBottom ? offsetOf(layout, layout.keys.length) - height : seen.current.top + shift();
  return { scroller, list, top, bottom: top + height, isAtBottom, onScroll };
}
