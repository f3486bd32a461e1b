import { signal } from "@preact/signals";
import { tokenInLink } from "../model/token";

const STORAGE_KEY = "albumd.token";

/** The bearer token. It lasts as long as the tab. */
export const token = signal(sessionStorage.getItem(STORAGE_KEY) ?? undefined);
/** Whether the last session ended because albumd refused its token. */
export const wasRefused = signal(false);

export function signIn(newToken: string): void {
  sessionStorage.setItem(STORAGE_KEY, newToken);
  token.value = newToken;
}

export function signOut({ refused }: { refused: boolean }): void {
  sessionStorage.removeItem(STORAGE_KEY);
  wasRefused.value = refused;
  token.value = undefined;
}

/** Signs in if the address is a sign-in link, and takes the token out of the address bar. */
export function signInFromAddress(): void {
  const found = tokenInLink(location.hash);
  if (!found) return;
  history.replaceState(null, "", "#/");
  signIn(found);
}
