import pLimit from "p-limit";
import { useEffect, useRef } from "preact/hooks";

/** A browser opens six connections to a host. On a slow link pictures would take them all, and calls would wait. */
const whenThereIsRoom = pLimit(2);

/** A picture that loads once it is nearly in view. */
export function Thumbnail({ url, onError }: { url: string; onError: () => void }) {
  const element = useRef<HTMLImageElement>(null);
  useEffect(() => {
    const image = element.current;
    if (!image) return;
    const load = async () => {
      if (!image.isConnected) return;
      image.src = url;
      // The element's own event reports a failure.
      await image.decode().catch(() => {});
    };
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        void whenThereIsRoom(load);
      },
      { root: image.closest(".scroller"), rootMargin: "400px" },
    );
    observer.observe(image);
    return () => observer.disconnect();
  }, [url]);
  return <img ref={element} alt="" onError={onError} />;
}
