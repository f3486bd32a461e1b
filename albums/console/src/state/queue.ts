import { useEffect } from "preact/hooks";
import type { QueueFront } from "../api/queues";
import { useConstant, usePoll, useReconnect, useWorkspace } from "./hooks";
import { Query } from "./query";

const PAGE_SIZE = 25;

/** The first items of a queue. */
export interface Queue<T> {
  front: Query<QueueFront<T>>;
  showMore(): Promise<void>;
  /** Reads it and the counts again, after a change. */
  refresh(): Promise<unknown>;
}

/** Queues are not in the change feed, so this reads it every few seconds. Give the component a `key` to change `read`. */
export function useQueue<T>(read: (count: number) => Promise<QueueFront<T>>, isPolled = true): Queue<T> {
  const { counts } = useWorkspace();
  const queue = useConstant(() => {
    let count = PAGE_SIZE;
    const front = new Query(() => read(count));
    const showMore = () => {
      count += PAGE_SIZE;
      return front.refresh();
    };
    return { front, showMore, refresh: () => Promise.all([front.refresh(), counts.refresh()]) };
  });
  useEffect(() => void queue.refresh(), [queue]);
  usePoll(() => isPolled && void queue.front.refresh());
  useReconnect(() => void queue.refresh());
  return queue;
}
