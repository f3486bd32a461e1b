import { Code } from "@connectrpc/connect";
import { hasCode } from "albumd";
import { explain } from "../api/errors";
import { linkToWorkspace, workspaceName } from "../state/navigation";
import { signOut } from "../state/session";

/** In place of the whole console, when albumd knows the token and refuses what it asked to see. */
export function Refusal({ error }: { error: unknown }) {
  const name = workspaceName.value;
  return (
    <main class="sign-in">
      <div>
        <img src="/icon.svg" alt="" width="44" height="44" />
        <h1>{name ? "This workspace did not open" : "The console did not open"}</h1>
        <p role="alert">
          {name && hasCode(error, Code.NotFound)
            ? "albumd serves no workspace of this name. It may have been deleted, or its settings may be invalid."
            : explain(error)}
        </p>
        <div class="field-row">
          <button type="button" class="button" onClick={signOut}>
            Sign out
          </button>
          <button type="button" class="button" onClick={() => location.reload()}>
            Try again
          </button>
          {name && (
            <a class="button primary" {...linkToWorkspace("")}>
              All workspaces
            </a>
          )}
        </div>
      </div>
    </main>
  );
}
