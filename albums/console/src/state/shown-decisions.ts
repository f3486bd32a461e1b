import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Api } from "../api/client";
import { decisionsOn } from "../api/queues";
import { Origin } from "../gen/albumd/v1/album_pb";
import type { DecisionStatus } from "../gen/albumd/v1/queue_service_pb";
import type { Bubble } from "../model/bubbles";
import { touchesScope } from "../model/update";
import { useConstant, usePoll, useWorkspace } from "./hooks";
import { Query } from "./query";

/** The decisions and jobs of the bubbles that are drawn. They are read together, since a turn spans several. */
export class ShownDecisions {
  /** By the key of each bubble. */
  readonly statuses = signal<ReadonlyMap<string, DecisionStatus[]>>(new Map());
  readonly #api: Api;
  readonly #shown = new Map<string, Bubble>();
  readonly #outdated = new Set<string>();
  readonly #reads = new Query(() => this.#readOutdated());

  constructor(api: Api) {
    this.#api = api;
  }

  /** Keeps a bubble's decisions current, until the returned function is called. */
  show(bubble: Bubble): () => void {
    this.#shown.set(bubble.key, bubble);
    void this.refresh((one) => one === bubble);
    return () => {
      if (this.#shown.get(bubble.key) === bubble) this.#shown.delete(bubble.key);
    };
  }

  refresh(isOutdated = (_: Bubble) => true): Promise<void> {
    for (const bubble of this.#shown.values()) if (isOutdated(bubble)) this.#outdated.add(bubble.key);
    return this.#reads.refresh();
  }

  async #readOutdated(): Promise<void> {
    // The other rows that are drawn at this moment have yet to call `show`.
    await Promise.resolve();
    const due = [...this.#shown.values()].filter(({ key }) => this.#outdated.has(key));
    this.#outdated.clear();
    if (due.length === 0) return;
    const read = await Promise.all(
      due.map(async (bubble) => [bubble.key, await this.#read(bubble)] as const),
    );
    this.statuses.value = new Map([...this.statuses.peek(), ...read].filter(([key]) => this.#shown.has(key)));
  }

  /** What the account itself sent makes no job, and needs no word about that. */
  async #read({ album, messages }: Bubble): Promise<DecisionStatus[]> {
    if (messages.every(({ origin }) => origin === Origin.OUTBOUND)) return [];
    if (album) return decisionsOn(this.#api, { case: "albumId", value: album.id });
    const reads = messages.map(({ id }) => decisionsOn(this.#api, { case: "messageId", value: id }));
    return (await Promise.all(reads)).flat();
  }
}

/** Jobs are not in the feed, so they are read again every few seconds, and whenever their conversation changes. */
export function useShownDecisions(): ShownDecisions {
  const workspace = useWorkspace();
  const decisions = useConstant(() => new ShownDecisions(workspace.api));
  usePoll(() => void decisions.refresh());
  useEffect(
    () =>
      workspace.subscribe((updates) => {
        const isTouched = ({ messages: [{ scope }] }: Bubble) =>
          updates.some((update) => scope && touchesScope(update, scope));
        void decisions.refresh(isTouched);
      }),
    [workspace, decisions],
  );
  return decisions;
}
