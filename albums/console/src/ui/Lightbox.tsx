import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type FileTile, isViewable, mediumOf, type Tile } from "../model/mosaic";
import { fileState, fileTitle } from "../model/wording";
import { useSignedFile } from "../state/file-url";
import { useHistoryEntry } from "../state/history-entry";
import { useReconnect, useWorkspace } from "../state/hooks";
import { Icon } from "./Icon";

/** A lightbox over `tiles`. It follows them: a new file joins it, and a deleted one closes it. */
export function useLightbox(tiles: Tile[]) {
  const [openKey, setOpenKey] = useState<string>();
  const viewable = tiles.filter(isViewable);
  const current = viewable.find((tile) => tile.key === openKey);
  const open = (tile: Tile | undefined) => setOpenKey(tile?.key);
  if (openKey && !current) open(undefined);
  return { open, lightbox: current && <Lightbox tiles={viewable} current={current} onShow={open} /> };
}

interface Props {
  tiles: FileTile[];
  current: FileTile;
  onShow: (tile: FileTile | undefined) => void;
}

function Lightbox({ tiles, current, onShow }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      dialog.current?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  const position = tiles.indexOf(current);
  const step = (by: number) => onShow(tiles.at((position + by) % tiles.length));
  const close = useHistoryEntry(() => onShow(undefined));

  function onCancel(event: Event) {
    event.preventDefault();
    close();
  }

  function onKeyDown(event: KeyboardEvent) {
    event.stopPropagation();
    // In a player the arrows seek, and in a zoomed picture they scroll.
    if (event.target instanceof Element && event.target.matches("audio, video, [data-zoomed]")) return;
    if (event.key === "ArrowLeft") step(-1);
    if (event.key === "ArrowRight") step(1);
  }

  return (
    <dialog
      class="lightbox"
      ref={dialog}
      aria-label="Viewer"
      onCancel={onCancel}
      onClose={close}
      onKeyDown={onKeyDown}
    >
      <button type="button" class="icon-button close" aria-label="Close" onClick={close}>
        <Icon name="close" />
      </button>
      <Slide tile={current} place={`${position + 1} / ${tiles.length}`} />
      {tiles.length > 1 && (
        <>
          <button type="button" class="icon-button previous" aria-label="Previous" onClick={() => step(-1)}>
            <Icon name="left" />
          </button>
          <button type="button" class="icon-button next" aria-label="Next" onClick={() => step(1)}>
            <Icon name="right" />
          </button>
        </>
      )}
    </dialog>
  );
}

/** It stays as the files change, so that its controls keep the focus. */
function Slide({ tile, place }: { tile: FileTile; place: string }) {
  const { message, file } = tile;
  const [zoomedId, setZoomedId] = useState<string>();
  const isZoomed = zoomedId === file.id;
  const toggleZoom = () => setZoomedId(isZoomed ? undefined : file.id);
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const area = isZoomed ? stage.current : null;
    area?.scrollTo((area.scrollWidth - area.clientWidth) / 2, (area.scrollHeight - area.clientHeight) / 2);
    area?.focus();
  }, [isZoomed]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a control that had the focus may have gone with its file
  useLayoutEffect(() => {
    setZoomedId(undefined);
    if (document.activeElement === document.body) stage.current?.focus();
  }, [file.id]);

  return (
    <>
      <header>
        <span>{place}</span>
        <bdi>{fileTitle(file)}</bdi>
        <span>{fileState(file).meaning}</span>
        <DownloadLink key={file.id} tile={tile} />
        {mediumOf(file) === "image" && (
          <button
            type="button"
            class="icon-button"
            aria-label="Zoom"
            title="Zoom"
            aria-pressed={isZoomed}
            onClick={toggleZoom}
          >
            <Icon name="search" />
          </button>
        )}
      </header>
      <div class="stage" ref={stage} data-zoomed={isZoomed || undefined} tabIndex={isZoomed ? 0 : -1}>
        <WholeFile key={file.id} tile={tile} onZoom={toggleZoom} />
      </div>
      <p class="caption" dir="auto">
        {message.text}
      </p>
    </>
  );
}

function DownloadLink({ tile: { message, file } }: { tile: FileTile }) {
  const { url } = useSignedFile(message.id, file);
  return (
    <a class="icon-button" href={url} download={file.fileName} aria-label="Download" title="Download">
      <Icon name="download" />
    </a>
  );
}

function WholeFile({ tile: { message, file }, onZoom }: { tile: FileTile; onZoom: () => void }) {
  const { url } = useSignedFile(message.id, file);
  const [brokenUrl, setBrokenUrl] = useState<string>();
  const onError = () => setBrokenUrl(url);
  useReconnect(() => setBrokenUrl(undefined));
  const isOffline = useWorkspace().connection.value === "offline";
  if (brokenUrl === url) {
    return (
      <p role="alert">
        {isOffline
          ? "Offline. The file will load once albumd answers."
          : "This browser could not open the file. Download it to try another program."}
      </p>
    );
  }
  const medium = mediumOf(file);
  if (medium === "image") {
    return (
      <img
        src={url}
        alt={message.text.slice(0, 200) || fileTitle(file)}
        onError={onError}
        onDblClick={onZoom}
      />
    );
  }
  const Player = medium === "audio" ? "audio" : "video";
  return <Player src={url} controls autoPlay onError={onError} />;
}
