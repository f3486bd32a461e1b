import { Code } from "@connectrpc/connect";
import { useEffect, useRef } from "preact/hooks";
import { hasCode } from "../api/errors";
import { type AlbumRecord, albumRecord } from "../api/reads";
import { type Album, AlbumState } from "../gen/albumd/v1/album_pb";
import { missingCount } from "../model/mosaic";
import { hrefOf } from "../model/route";
import { touchesAlbum } from "../model/update";
import { albumCount, albumState, flag, plural } from "../model/wording";
import { useLiveQuery } from "../state/hooks";
import { hrefWithAlbum } from "../state/navigation";
import { Icon } from "./Icon";
import { Chip, Empty, Failure, Loading, Time } from "./parts";
import { Story } from "./Story";

export function AlbumDetail({ albumId }: { albumId: string }) {
  const query = useLiveQuery(
    (api) => albumRecord(api, albumId),
    (update) => touchesAlbum(update, albumId),
  );
  const heading = useBorrowedFocus();
  const error = query.error.value;
  const isGone = hasCode(error, Code.NotFound);
  const record = isGone ? undefined : query.data.value;

  function closeOnEscape(event: KeyboardEvent) {
    if (event.key === "Escape") location.hash = hrefWithAlbum(undefined);
  }

  return (
    <aside class="pane detail" aria-label="Album detail" onKeyDown={closeOnEscape}>
      <header class="pane-header">
        <div class="titles">
          <h1 tabIndex={-1} ref={heading}>
            Album{record && ` · ${albumCount(record.album)}`}
          </h1>
          <Time at={record?.album.createdAt} format="exact" />
        </div>
        <a class="icon-button" href={hrefWithAlbum(undefined)} aria-label="Close detail">
          <Icon name="close" />
        </a>
      </header>
      <div class="scroller">
        {isGone ? (
          <Empty icon="unavailable" title="No such album">
            It was removed, or this token does not cover its conversation.
          </Empty>
        ) : (
          !!error && <Failure title="The album did not load" error={error} retry={() => query.refresh()} />
        )}
        {record ? <Sections record={record} /> : !error && <Loading />}
      </div>
    </aside>
  );
}

/** Takes the focus on opening, and hands it back on closing. */
function useBorrowedFocus() {
  const target = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    const lender = document.activeElement;
    target.current?.focus();
    return () => {
      requestAnimationFrame(() => {
        const isLost = document.activeElement === document.body;
        if (isLost && lender instanceof HTMLElement) lender.focus({ preventScroll: true });
      });
    };
  }, []);
  return target;
}

function Sections({ record }: { record: AlbumRecord }) {
  const { album } = record;
  const missing = missingCount(album);
  return (
    <>
      <section>
        <AlbumChips album={album} />
        <p class="muted">
          {[albumState(album.state), ...album.flags.map(flag)].map((term) => term.meaning).join(" ")}
        </p>
        {missing > 0 && (
          <p class="callout warn">
            {plural(missing, "announced message")} {missing === 1 ? "has" : "have"} not arrived. To look for a
            delivery that intake could not use, run <code>albumd held list</code>.
          </p>
        )}
      </section>
      <section>
        <h2>Arrivals and decisions</h2>
        <Story record={record} />
      </section>
      <section>
        <h2>Identity</h2>
        <dl>
          <dt>Conversation</dt>
          <dd>
            <a class="link" href={hrefOf({ view: "timeline", scope: album.scope })}>
              {album.scope?.conversationId}
            </a>
          </dd>
          <dt>Account</dt>
          <dd>
            {album.scope?.provider} · {album.scope?.accountId}
          </dd>
          <dt>Provider’s id</dt>
          <dd>{album.providerAlbumId}</dd>
          <dt>albumd’s id</dt>
          <dd>{album.id}</dd>
        </dl>
      </section>
    </>
  );
}

function AlbumChips({ album: { state, flags, media } }: { album: Album }) {
  const stateIcon = state === AlbumState.COLLECTING ? "clock" : undefined;
  return (
    <div class="chips">
      <Chip term={albumState(state)} icon={stateIcon} />
      {flags.map((one) => (
        <Chip key={one} term={flag(one)} icon="flag" />
      ))}
      {!!media?.pending && <span class="chip accent">{plural(media.pending, "file")} downloading</span>}
      {!!media?.failed && <span class="chip bad">{plural(media.failed, "file")} failed</span>}
      {!!media?.unavailable && (
        <span class="chip plain">{plural(media.unavailable, "file")} unavailable</span>
      )}
    </div>
  );
}
