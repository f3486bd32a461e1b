import pLimit from "p-limit";
import { useEffect, useRef } from "preact/hooks";
import { sleep } from "../state/sleep";

/** A browser opens six connections to a host. On a slow link pictures would take them all, and calls would wait. */
const whenThereIsRoom = pLimit(2);
/** The pictures that wait for room. `signal` aborts when a picture is no longer wanted. */
const waiting = new Map<HTMLImageElement, { url: string; signal: AbortSignal }>();

function isInView(image: HTMLImageElement): boolean {
  const { top, bottom } = image.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** A chat opens at its end, so the pictures that ask first are those above the window. */
async function loadMostNeeded(): Promise<void> {
  // The other pictures that have come near at this moment have yet to ask.
  await sleep(0);
  const [image, wanted] = [...waiting].find(([one]) => isInView(one)) ?? [...waiting][0] ?? [];
  if (!image || !wanted) return;
  waiting.delete(image);
  image.src = wanted.url;
  await new Promise((done) => {
    // The element's own event reports a failure.
    image.decode().then(done, done);
    // Chromium never settles `decode` for a picture whose loading was stopped.
    wanted.signal.addEventListener("abort", done);
  });
}

/** A picture that loads once it is nearly in view. */
export function Thumbnail({ url, onError }: { url: string; onError: () => void }) {
  const element = useRef<HTMLImageElement>(null);
  useEffect(() => {
    const image = element.current;
    if (!image) return;
    const wanted = new AbortController();
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        waiting.set(image, { url, signal: wanted.signal });
        void whenThereIsRoom(loadMostNeeded);
      },
      { root: image.closest(".scroller"), rootMargin: "400px" },
    );
    observer.observe(image);
    return () => {
      observer.disconnect();
      waiting.delete(image);
      // A picture that has left the page would go on loading, and keep those in view waiting.
      if (!image.complete) image.removeAttribute("src");
      wanted.abort();
    };
  }, [url]);
  return <img ref={element} alt="" onError={onError} />;
}
