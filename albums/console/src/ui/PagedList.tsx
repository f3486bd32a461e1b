import type { ComponentChildren } from "preact";
import { useReconnect } from "../state/hooks";
import type { LiveList } from "../state/live-list";
import { Failure, Loading } from "./parts";
import { type ListProps, VirtualList } from "./VirtualList";

interface Props<T, Item> extends Omit<ListProps<Item>, "items"> {
  list: LiveList<T>;
  /** What to show of the list's items. */
  items: readonly Item[];
  empty: ComponentChildren;
}

/** A LiveList on screen. It reads further pages as its far end comes near. */
export function PagedList<T, Item extends { key: string }>({ list, items, empty, ...rest }: Props<T, Item>) {
  const progress = list.progress.value;
  const loadMore = () => void list.loadMore();
  useReconnect(() => list.progress.peek().state === "failed" && loadMore());

  return (
    <VirtualList {...rest} items={items} onNearEnd={progress.state === "more" ? loadMore : undefined}>
      {progress.state === "failed" && (
        <Failure title="This did not load" error={progress.error} retry={loadMore} />
      )}
      {(progress.state === "loading" || progress.state === "more") && <Loading />}
      {progress.state === "done" && items.length === 0 && empty}
    </VirtualList>
  );
}
