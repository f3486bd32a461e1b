import type { ComponentChildren, ComponentType } from "preact";
import { useReconnect } from "../state/hooks";
import type { LiveList } from "../state/live-list";
import { Failure, Loading } from "./parts";
import { type RowProps, VirtualList } from "./VirtualList";

interface Props<T> {
  label: string;
  list: LiveList<T>;
  /** The items to show, where that is not all of the list's. */
  items?: readonly T[];
  Row: ComponentType<RowProps<T>>;
  estimatedHeight: number;
  empty: ComponentChildren;
  /** Few of the list's items may be shown, and reading on by itself could then read all of it. */
  pagesOnRequest?: boolean;
}

/** A LiveList on screen. It reads further pages as its end comes near. */
export function PagedList<T extends { key: string }>({
  list,
  items = list.items.value,
  empty,
  pagesOnRequest,
  ...rest
}: Props<T>) {
  const progress = list.progress.value;
  const loadMore = () => void list.loadMore();
  useReconnect(() => list.progress.peek().state === "failed" && loadMore());

  return (
    <VirtualList
      {...rest}
      items={items}
      onNearEnd={progress.state === "more" && !pagesOnRequest ? loadMore : undefined}
    >
      {progress.state === "failed" && (
        <Failure title="This did not load" error={progress.error} retry={loadMore} />
      )}
      {progress.state === "more" && pagesOnRequest ? (
        <button type="button" class="button" onClick={loadMore}>
          Look further back
        </button>
      ) : (
        (progress.state === "loading" || progress.state === "more") && <Loading />
      )}
      {progress.state === "done" && items.length === 0 && empty}
    </VirtualList>
  );
}
