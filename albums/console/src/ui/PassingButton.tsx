import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A button that goes once its work is done. It then leaves the focus with the nearest thing around it that takes it. */
export function PassingButton({ onClick, children }: { onClick: () => void; children: ComponentChildren }) {
  const element = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const button = element.current;
    return () => {
      if (button === document.activeElement)
        button?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <button type="button" class="button" ref={element} onClick={onClick}>
      {children}
    </button>
  );
}
