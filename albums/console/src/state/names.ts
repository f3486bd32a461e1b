import { type Signal, signal } from "@preact/signals";
import type { Conversation, Message, Scope } from "albumd/v1";
import type { Api } from "../api/client";
import { givenName } from "../model/conversations";
import { scopeKey } from "../model/scope";
import type { Update } from "../model/update";

/** What conversations are called. A reply from the account does not say, so the name is kept apart from messages. */
export class ConversationNames {
  readonly #api: Api;
  readonly #names = new Map<string, Signal<string>>();
  /** The conversations whose names need no reading. Emptying it has each name on screen read again. */
  readonly #current = signal(new Set<string>());
  #mayBeOutdated = false;

  constructor(api: Api) {
    this.#api = api;
  }

  /** The name, or the id until one is known. A component that calls this is drawn again when that changes. */
  of(scope: Scope | undefined, message?: Message): string {
    const given = message && givenName(message);
    if (given) return given;
    if (scope && !this.#current.value.has(scopeKey(scope))) void this.#read(scope);
    return this.#signal(scope).value || scope?.conversationId || "Unnamed conversation";
  }

  learn({ scope, name }: Pick<Conversation, "scope" | "name">): void {
    this.#current.peek().add(scopeKey(scope));
    this.#signal(scope).value = name;
  }

  apply(updates: readonly Update[]): void {
    for (const update of updates) {
      // An erasure takes a name with it, and a removal does not say which conversation it was in.
      if (update.case === "removal") this.#mayBeOutdated = true;
      const message =
        update.case === "album" ? update.value.messages[0] : update.case === "message" && update.value;
      const name = message && givenName(message);
      if (message && name && this.#names.has(scopeKey(message.scope)))
        this.learn({ scope: message.scope, name });
    }
  }

  refreshIfOutdated(): void {
    if (this.#mayBeOutdated) this.#current.value = new Set();
    this.#mayBeOutdated = false;
  }

  #signal(scope: Scope | undefined): Signal<string> {
    const name = this.#names.get(scopeKey(scope)) ?? signal("");
    this.#names.set(scopeKey(scope), name);
    return name;
  }

  async #read(scope: Scope): Promise<void> {
    this.#current.peek().add(scopeKey(scope));
    try {
      const { conversations } = await this.#api.albums.listConversations({ scope, pageSize: 1 });
      this.learn({ scope, name: conversations[0]?.name ?? "" });
    } catch {
      this.#mayBeOutdated = true;
    }
  }
}
