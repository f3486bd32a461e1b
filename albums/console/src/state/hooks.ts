// How components get at the workspace and keep their own reads current.
import type { Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { Api } from "../api/client";
import type { Update } from "../model/update";
import { Query } from "./query";
import type { Workspace } from "./workspace";

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error("useWorkspace needs a WorkspaceContext above it");
  return workspace;
}

/** A value that lasts as long as the component. Give the component a `key` to get another. */
export function useConstant<T>(make: () => T): T {
  // biome-ignore lint/correctness/useExhaustiveDependencies: only the first `make` counts
  return useMemo(make, []);
}

/** A read that is repeated whenever the feed brings an update that `outdates` it. */
export function useLiveQuery<T>(
  read: (api: Api) => Promise<T>,
  outdates: (update: Update) => boolean,
): Query<T> {
  const { api } = useWorkspace();
  const query = useConstant(() => new Query(() => read(api)));
  useFeed(
    () => void query.refresh(),
    (updates) => updates.some(outdates) && void query.refresh(),
  );
  useReconnect(() => query.error.peek() && void query.refresh());
  return query;
}

/** As `useLiveQuery`, for a read of jobs or reviews, which also change with no word from the feed. */
export function usePolledQuery<T>(
  read: (api: Api) => Promise<T>,
  outdates: (update: Update) => boolean,
): Query<T> {
  const query = useLiveQuery(read, outdates);
  usePoll(() => void query.refresh());
  return query;
}

/** Calls `refresh` each time that the workspace reads its queues again. */
export function usePoll(refresh: () => void): void {
  useEachRise(useWorkspace().polls, refresh);
}

/** Calls `onRestart` now and whenever the feed starts afresh, and `onUpdates` with all that follows. */
export function useFeed(onRestart: () => void, onUpdates: (updates: Update[]) => void): void {
  const workspace = useWorkspace();
  const first = useConstant(() => ({ onRestart, onUpdates }));
  useLayoutEffect(() => workspace.subscribe(first.onUpdates), [workspace, first]);
  useEffect(() => workspace.epoch.subscribe((epoch) => epoch > 0 && first.onRestart()), [workspace, first]);
}

/** Calls `retry` each time that a lost connection comes back. */
export function useReconnect(retry: () => void): void {
  useEachRise(useWorkspace().recoveries, retry);
}

function useEachRise(counter: Signal<number>, listener: () => void): void {
  const first = useConstant(() => listener);
  useEffect(() => {
    const start = counter.peek();
    return counter.subscribe((count) => count > start && first());
  }, [counter, first]);
}
