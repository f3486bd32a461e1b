import { useState } from "preact/hooks";
import { tokenInPaste } from "../model/token";
import { hasUnsavedNotes } from "../state/note";
import { signIn, signOut, wasRefused } from "../state/session";
import { Icon } from "./Icon";

export function SignIn() {
  const [paste, setPaste] = useState("");
  const [unusable, setUnusable] = useState(false);

  function submit(event: Event) {
    event.preventDefault();
    const token = tokenInPaste(paste);
    setUnusable(!token);
    if (token) signIn(token);
  }

  return (
    <main class="sign-in">
      <form onSubmit={submit}>
        <img src="/icon.svg" alt="" width="44" height="44" />
        <h1>Sign in to albumd</h1>
        {wasRefused.value && (
          <p class="callout warn" role="alert">
            Your token has expired, or albumd does not know it. Get a new link to carry on.
            {hasUnsavedNotes() && " This tab keeps the notes that you were typing."}
          </p>
        )}
        <p>Run this beside albumd’s configuration file, then open the link that it prints.</p>
        <pre>albumd console</pre>
        <label for="token">Or paste a link or a token</label>
        <div class="field-row">
          <input
            id="token"
            type="password"
            autocomplete="off"
            required
            aria-invalid={unusable}
            value={paste}
            onInput={(event) => setPaste(event.currentTarget.value)}
          />
          <button type="submit" class="button primary">
            Sign in
          </button>
        </div>
        {unusable && (
          <p class="callout bad" role="alert">
            That is neither a token nor a link with one. Copy the whole line again.
          </p>
        )}
        <small>
          An operator’s token opens every workspace. Your open tabs share the token, and it goes when you
          close the last one.
        </small>
      </form>
    </main>
  );
}

export function SignOutButton() {
  return (
    <button type="button" class="icon-button" aria-label="Sign out" title="Sign out" onClick={signOut}>
      <Icon name="signOut" />
    </button>
  );
}
