import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type FileTile, isViewable, mediumOf, type Tile } from "../model/mosaic";
import { fileState, fileTitle } from "../model/wording";
import { useFileUrl } from "../state/file-url";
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
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const position = tiles.indexOf(current);
  const step = (by: number) => onShow(tiles.at((position + by) % tiles.length));
  const close = () => dialog.current?.close();

  function onKeyDown(event: KeyboardEvent) {
    event.stopPropagation();
    // In a player, the arrows seek.
    if (event.target instanceof HTMLMediaElement) return;
    if (event.key === "ArrowLeft") step(-1);
    if (event.key === "ArrowRight") step(1);
  }

  return (
    <dialog
      class="lightbox"
      ref={dialog}
      aria-label="Viewer"
      onClose={() => onShow(undefined)}
      onKeyDown={onKeyDown}
    >
      <button type="button" class="icon-button close" aria-label="Close" onClick={close}>
        <Icon name="close" />
      </button>
      <Slide key={current.file.id} tile={current} place={`${position + 1} / ${tiles.length}`} />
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

function Slide({ tile: { message, file }, place }: { tile: FileTile; place: string }) {
  const url = useFileUrl(message.id, file);
  const [brokenUrl, setBrokenUrl] = useState<string>();
  const onError = () => setBrokenUrl(url);
  const medium = mediumOf(file);
  const Player = medium === "audio" ? "audio" : "video";

  return (
    <>
      <header>
        <span>{place}</span>
        <bdi>{fileTitle(file)}</bdi>
        <span>{fileState(file).meaning}</span>
        <a class="icon-button" href={url} download={file.fileName} aria-label="Download" title="Download">
          <Icon name="download" />
        </a>
      </header>
      <div class="stage">
        {brokenUrl === url ? (
          <p role="alert">This browser could not open the file. Download it to try another program.</p>
        ) : medium === "image" ? (
          <img src={url} alt={message.text.slice(0, 200) || fileTitle(file)} onError={onError} />
        ) : (
          <Player src={url} controls autoPlay onError={onError} />
        )}
      </div>
      <p class="caption" dir="auto">
        {message.text}
      </p>
    </>
  );
}
