import { signal } from "@preact/signals";
import { tokenInLink } from "../model/token";

const STORAGE_KEY = "albumd.token";

/** The bearer token. Open tabs pass it to each other, so it goes with the last of them and is never put on disk. */
export const token = signal(sessionStorage.getItem(STORAGE_KEY) ?? undefined);
/** Whether the last session ended because albumd refused its token. */
export const wasRefused = signal(false);

type Notice = { kind: "asked" } | { kind: "signed in" | "signed out"; token: string };

const otherTabs = new BroadcastChannel("albumd.session");
const tell = (notice: Notice) => otherTabs.postMessage(notice);

function keep(newToken: string | undefined): void {
  if (newToken) sessionStorage.setItem(STORAGE_KEY, newToken);
  else sessionStorage.removeItem(STORAGE_KEY);
  token.value = newToken;
}

export function signIn(newToken: string): void {
  keep(newToken);
  tell({ kind: "signed in", token: newToken });
}

export function signOut({ refused }: { refused: boolean }): void {
  const ended = token.peek();
  wasRefused.value = refused;
  keep(undefined);
  if (ended && !refused) tell({ kind: "signed out", token: ended });
}

/** A tab that is signed in keeps its own token, which may be for another workspace. */
export function shareSession(): void {
  otherTabs.onmessage = ({ data: notice }: MessageEvent<Notice>) => {
    const own = token.peek();
    if (notice.kind === "asked" && own) tell({ kind: "signed in", token: own });
    if (notice.kind === "signed in" && !own) keep(notice.token);
    if (notice.kind === "signed out" && own === notice.token) keep(undefined);
  };
  if (!token.peek()) tell({ kind: "asked" });
}

/** Signs in if the address is a sign-in link, and puts `returnTo` in the address bar in the token's place. */
export function signInFromAddress(returnTo: string): void {
  const found = tokenInLink(location.hash);
  if (!found) return;
  history.replaceState(null, "", returnTo);
  signIn(found);
}
