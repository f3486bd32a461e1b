import { signal } from "@preact/signals";
import { hrefOf, parseRoute } from "../model/route";
import { signInFromAddress } from "./session";

export const route = signal(parseRoute(""));

/** Keeps `route` in step with the address bar, where a new sign-in link can turn up at any time. */
export function followAddress(): void {
  const read = () => {
    signInFromAddress(hrefOf(route.peek()));
    route.value = parseRoute(location.hash);
  };
  addEventListener("hashchange", read);
  read();
}

/** The present view with this album's detail open beside it, or with none. */
export function hrefWithAlbum(albumId: string | undefined): string {
  return hrefOf({ ...route.value, albumId });
}
