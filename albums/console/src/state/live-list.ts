import { batch, signal } from "@preact/signals";
import type { Page } from "../api/reads";
import type { Update } from "../model/update";

export type Progress = { state: "loading" | "more" | "done" } | { state: "failed"; error: unknown };

/** A tab that stays open for weeks starts its list over once the feed has added this many items. */
const MAX_GROWTH = 20_000;

/** A list that is read page by page and kept current by the change feed. */
export class LiveList<T> {
  readonly items = signal<readonly T[]>([]);
  readonly progress = signal<Progress>({ state: "loading" });
  readonly #read: (pageToken: string) => Promise<Page>;
  readonly #reduce: (items: readonly T[], updates: readonly Update[]) => T[];
  #pageToken = "";
  #lengthWhenRead = 0;
  /** While a page is on its way, what the feed has said since it was asked for. */
  #sinceAsked: Update[][] | undefined;

  constructor(
    read: (pageToken: string) => Promise<Page>,
    reduce: (items: readonly T[], updates: readonly Update[]) => T[],
  ) {
    this.#read = read;
    this.#reduce = reduce;
  }

  /** Starts over from the first page. The old items stay on show until it comes. */
  reload(): Promise<void> {
    this.#pageToken = "";
    return this.#load();
  }

  /** Reads the next page, or the one that failed. */
  async loadMore(): Promise<void> {
    const { state } = this.progress.peek();
    if (state === "more" || state === "failed") await this.#load();
  }

  apply(updates: Update[]): void {
    if (updates.length === 0) return;
    this.#sinceAsked?.push(updates);
    this.items.value = this.#reduce(this.items.peek(), updates);
    if (!this.#sinceAsked && this.items.peek().length > this.#lengthWhenRead + MAX_GROWTH) void this.reload();
  }

  async #load(): Promise<void> {
    const sinceAsked: Update[][] = [];
    const isCurrent = () => this.#sinceAsked === sinceAsked;
    this.#sinceAsked = sinceAsked;
    this.progress.value = { state: "loading" };
    try {
      const page = await this.#read(this.#pageToken);
      if (isCurrent()) this.#accept(page, sinceAsked.flat());
    } catch (error) {
      if (isCurrent()) this.progress.value = { state: "failed", error };
    } finally {
      if (isCurrent()) this.#sinceAsked = undefined;
    }
  }

  #accept({ updates, nextPageToken }: Page, sinceAsked: Update[]): void {
    // The page may predate the feed's news. Repeating that news keeps it from undoing a removal.
    const items = this.#reduce(this.#pageToken ? this.items.peek() : [], [...updates, ...sinceAsked]);
    this.#pageToken = nextPageToken;
    this.#lengthWhenRead = items.length;
    batch(() => {
      this.items.value = items;
      this.progress.value = { state: nextPageToken ? "more" : "done" };
    });
  }
}
