// Open tabs pass the token to each other, so it goes with the last of them and is kept only in their own storage.
import { Code } from "@connectrpc/connect";
import { computed, signal } from "@preact/signals";
import { hasCode } from "albumd";
import { tokenInLink } from "../model/token";

const SESSION_KEY = "albumd.session";
/** All tabs share this one. It reaches even a tab that was showing another site when someone signed out. */
const SIGN_OUT_KEY = "albumd.last-sign-out";

interface Session {
  /** It is absent once albumd has refused it. The tab may still have notes, which a sign-out must reach. */
  token?: string;
  /** The latest sign-out before it began. Any other ends it. */
  after: string | null;
}

const isCurrent = ({ after }: Session) => after === localStorage.getItem(SIGN_OUT_KEY);

const session = signal<Session | undefined>(
  JSON.parse(sessionStorage.getItem(SESSION_KEY) ?? "null") ?? undefined,
);
export const token = computed(() => session.value?.token);
/** Whether the last session ended because albumd refused its token. */
export const wasRefused = signal(false);

const otherTabs = new BroadcastChannel("albumd.session");
const tell = (notice: Session | "asked") => otherTabs.postMessage(notice);

function keep(begun: Session): void {
  sessionStorage.setItem(SESSION_KEY, JSON.stringify(begun));
  session.value = begun;
}

/** Unsaved notes go too. */
function forgetEverything(): void {
  sessionStorage.clear();
  wasRefused.value = false;
  session.value = undefined;
}

function followSignOut(): void {
  const own = session.peek();
  if (own && !isCurrent(own)) forgetEverything();
}

export function signIn(token: string): void {
  followSignOut();
  const begun = { token, after: localStorage.getItem(SIGN_OUT_KEY) };
  keep(begun);
  tell(begun);
}

/** Signs every tab out, whichever token it has. */
export function signOut(): void {
  localStorage.setItem(SIGN_OUT_KEY, `${Math.random()}`);
  forgetEverything();
}

/** Ends this tab's session if the error says that its token is wrong or has expired. Unsaved notes stay. */
export function signOutIfRefused(usedToken: string, error: unknown): void {
  // A late refusal of an earlier token must not end the session that replaced it.
  const own = session.peek();
  if (!hasCode(error, Code.Unauthenticated) || own?.token !== usedToken) return;
  wasRefused.value = true;
  keep({ after: own.after });
}

/** A tab that is signed in keeps its own token, which may be for another workspace. */
export function shareSession(): void {
  followSignOut();
  addEventListener("storage", followSignOut);
  addEventListener("pageshow", followSignOut);
  otherTabs.onmessage = ({ data: notice }: MessageEvent<Session | "asked">) => {
    followSignOut();
    const own = session.peek();
    if (notice === "asked" && own?.token) tell(own);
    if (notice !== "asked" && !own?.token && isCurrent(notice)) keep(notice);
  };
  if (!token.peek()) tell("asked");
}

/** Signs in if the address is a sign-in link, and puts `returnTo` in the address bar in the token's place. */
export function signInFromAddress(returnTo: string): void {
  const found = tokenInLink(location.hash);
  if (!found) return;
  history.replaceState(null, "", returnTo);
  signIn(found);
}
