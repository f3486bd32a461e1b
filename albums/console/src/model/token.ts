/** The token in a sign-in link, or in the link's fragment alone. */
export function tokenInLink(link: string): string | undefined {
  const fragment = link.split("#")[1];
  return usable(new URLSearchParams(fragment).get("token") ?? "");
}

/** The token in whatever a person pasted: a sign-in link, a bare token or a header's value. */
export function tokenInPaste(paste: string): string | undefined {
  const text = paste.trim().replace(/^(authorization:\s*)?bearer\s+/i, "");
  return /^(https?:\/\/|#token=)/.test(text) ? tokenInLink(text) : usable(text);
}

/** Anything but visible ASCII would not fit in a header. */
function usable(token: string): string | undefined {
  return /^[!-~]+$/.test(token) ? token : undefined;
}
