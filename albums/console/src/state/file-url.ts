import type { Attachment } from "albumd/v1";
import { useEffect, useState } from "preact/hooks";
import { millis } from "../model/time";
import { useWorkspace } from "./hooks";

const RENEW_EARLY_MS = 60_000;
/** Also keeps a browser whose clock runs far ahead from renewing in a loop. */
const RENEW_INTERVAL_MS = 5 * 60_000;
/** A longer timeout overflows, and fires at once. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/**
 * A READY file with its signed URLs. Each copy of a message may bring new ones, which would reload the picture
 * or restart the video, so this keeps the first and renews them only as they run out.
 */
export function useSignedFile(messageId: string, file: Attachment): Attachment {
  const { api } = useWorkspace();
  const [held, setHeld] = useState({ file, notBefore: 0 });

  useEffect(() => {
    const due = Math.max(millis(held.file.urlExpiresAt) - RENEW_EARLY_MS, held.notBefore);
    const timer = setTimeout(
      async () => {
        const found = await api.albums.getMessage({ id: messageId }).catch(() => undefined);
        const fresh = found?.message?.attachments.find(({ id }) => id === held.file.id);
        setHeld({ file: fresh ?? held.file, notBefore: Date.now() + RENEW_INTERVAL_MS });
      },
      Math.min(due - Date.now(), LONGEST_TIMEOUT_MS),
    );
    return () => clearTimeout(timer);
  }, [api, messageId, held]);

  return held.file;
}
