import { useRef } from "preact/hooks";
import { type Background, readBackground, readJobs, type Subject } from "../api/background";
import { isUnfinished } from "../model/jobs";
import { touchesScope, type Update } from "../model/update";
import { useConstant, useLiveQuery, useWorkspace } from "./hooks";
import { Query } from "./query";

/** A turn can be very long, and each of its messages takes a call. */
const MESSAGES_AT_A_TIME = 20;

export interface LiveBackground {
  query: Query<Background>;
  /** It has come or has failed. Until then the card will grow, so it offers no buttons. */
  isRead: boolean;
  showMore(): Promise<void>;
  /** Reads its jobs again if any is unfinished, since they are not in the feed. */
  refreshJobs(): void;
}

/** Give the component a `key` to change the subject. */
export function useBackground(subject: Subject): LiveBackground {
  const { api } = useWorkspace();
  const { scope } = subject;
  const mostMessages = useRef(MESSAGES_AT_A_TIME);
  const query: Query<Background> = useLiveQuery(
    (api) => readBackground(api, subject, mostMessages.current),
    (update): boolean => !!scope && touchesScope(update, scope) && mayChange(query.data.peek(), update),
  );
  const jobReads = useConstant(
    () =>
      new Query(async () => {
        const shown = query.data.peek();
        if (!shown?.jobs.some(isUnfinished)) return;
        const jobs = await readJobs(api, subject);
        // A read of the whole background may have brought newer ones meanwhile.
        if (query.data.peek() === shown) query.data.value = { ...shown, jobs };
      }),
  );
  const refreshJobs = () => void jobReads.refresh();
  function showMore() {
    mostMessages.current += MESSAGES_AT_A_TIME;
    return query.refresh();
  }
  return { query, isRead: !!(query.data.value || query.error.value), showMore, refreshJobs };
}

function mayChange(shown: Background | undefined, update: Update): boolean {
  if (shown && update.case === "message") return shown.messageIds.includes(update.value.id);
  if (shown && update.case === "album")
    return (
      shown.album?.id === update.value.id || shown.messages.some(({ albumId }) => albumId === update.value.id)
    );
  return true;
}
