import { batch, signal } from "@preact/signals";
import { hrefOf, parseRoute } from "../model/route";
import { signInFromAddress } from "./session";

export const route = signal(parseRoute(""));
/** The workspace that an operator has opened, or nothing. It is in the query, so every link to a fragment keeps it. */
export const workspaceName = signal("");

const workspaceInAddress = () => new URLSearchParams(location.search).get("workspace") ?? "";

function readAddress(): void {
  batch(() => {
    signInFromAddress(hrefOf(route.peek()));
    route.value = parseRoute(location.hash);
    workspaceName.value = workspaceInAddress();
  });
}

/** Keeps both in step with the address bar, where a new sign-in link can turn up at any time. */
export function followAddress(): void {
  addEventListener("hashchange", readAddress);
  addEventListener("popstate", () => workspaceInAddress() === workspaceName.peek() || readAddress());
  readAddress();
}

/** The present view with this album's detail open beside it, or with none. */
export function hrefWithAlbum(albumId: string | undefined): string {
  return hrefOf({ ...route.value, albumId });
}

/** The attributes of a link to a workspace, or with no name to the list of them. It does not load the page again. */
export function linkToWorkspace(workspace: string) {
  const href = workspace ? `/?${new URLSearchParams({ workspace })}#/` : "/#/";
  function onClick(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    history.pushState(null, "", href);
    readAddress();
  }
  return { href, onClick };
}
