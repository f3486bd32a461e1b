// One entry of a timeline with its jobs, joined to its neighbours if they went to the bot in one turn.
import type { Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { AlbumState, Origin } from "../gen/albumd/v1/album_pb";
import { oncePerTurn, turnIdOf } from "../model/jobs";
import type { Entry } from "../model/timeline";
import { AlbumCard, MessageCard } from "./Cards";
import { DecisionJobs, Line, useDecisions } from "./Jobs";
import type { RowProps } from "./VirtualList";

/** A timeline's entries, and by each one's key the turn that its row has found it to be in. */
export const Turns = createContext<{ entries: readonly Entry[]; ids?: Signal<ReadonlyMap<string, string>> }>({
  entries: [],
});

export function EntryRow({ item, tabIndex }: RowProps<Entry>) {
  const query = useDecisions(
    item.kind === "album"
      ? { case: "albumId", value: item.album.id }
      : { case: "messageId", value: item.message.id },
  );
  const statuses = query.data.value;
  const attributes = { tabIndex, ...useTurnAttributes(item.key, statuses && turnIdOf(statuses)) };
  const jobs =
    statuses?.length === 0 ? (
      <div class="jobs">
        <Line term={{ label: "No job", meaning: whyNoDecision(item), tone: "plain" }} facts={[]} />
      </div>
    ) : (
      oncePerTurn(statuses ?? []).map((status) => (
        <DecisionJobs
          key={status.decision?.id}
          status={status}
          isOnCard
          isToldAbove={attributes["data-joins-above"]}
          onOffer={() => query.refresh()}
        />
      ))
    );

  return item.kind === "album" ? (
    <AlbumCard album={item.album} attributes={attributes}>
      {jobs}
    </AlbumCard>
  ) : (
    <MessageCard message={item.message} attributes={attributes}>
      {jobs}
    </MessageCard>
  );
}

function whyNoDecision(entry: Entry): string {
  const messages = entry.kind === "album" ? entry.album.messages : [entry.message];
  if (messages.every(({ origin }) => origin === Origin.HISTORY)) return "History goes to no bot.";
  if (entry.kind === "album" && entry.album.state === AlbumState.COLLECTING)
    return "The album is still collecting.";
  return "No decision on it is on record.";
}

function useTurnAttributes(key: string, turnId: string | undefined) {
  const { entries, ids } = useContext(Turns);
  useEffect(() => {
    if (ids && turnId && ids.peek().get(key) !== turnId) ids.value = new Map(ids.peek()).set(key, turnId);
  }, [ids, key, turnId]);
  if (!turnId) return {};

  const row = entries.findIndex((entry) => entry.key === key);
  const joins = (neighbour: Entry | undefined) =>
    (neighbour && ids?.value.get(neighbour.key) === turnId) || undefined;
  return {
    "data-in-turn": true,
    "data-joins-above": joins(entries[row - 1]),
    "data-joins-below": joins(entries[row + 1]),
  };
}
