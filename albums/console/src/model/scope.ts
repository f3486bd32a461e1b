import type { Scope } from "albumd/v1";

/** One string per conversation. Ids may hold any character, so joining them could collide. */
export function scopeKey(scope: Scope | undefined): string {
  return JSON.stringify([scope?.provider, scope?.accountId, scope?.conversationId]);
}

export function sameScope(a: Scope | undefined, b: Scope | undefined): boolean {
  return (
    a?.provider === b?.provider && a?.accountId === b?.accountId && a?.conversationId === b?.conversationId
  );
}
