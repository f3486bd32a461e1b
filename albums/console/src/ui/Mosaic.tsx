import type { Message } from "../gen/albumd/v1/album_pb";
import type { MosaicPlan } from "../model/mosaic";
import { Icon } from "./Icon";
import { useLightbox } from "./Lightbox";
import { TileFace } from "./TileFace";

interface Props {
  plan: MosaicPlan;
  overflowHref?: string;
  /** The words that a message's tiles are marked with. */
  marksOf: (message: Message) => string[];
}

export function Mosaic({ plan, overflowHref, marksOf }: Props) {
  const { tiles, shown, gaps, overflow, rowSizes } = plan;
  const { open, lightbox } = useLightbox(tiles);
  const gapCells = Array.from({ length: gaps }, (_, i) => shown.length + i);

  return (
    <>
      <div class="mosaic">
        {shown.map((tile, cell) => (
          <figure key={tile.key} class="tile" data-row-size={rowSizes[cell]}>
            <TileFace tile={tile} onOpen={() => open(tile)} />
            <div class="marks">
              {marksOf(tile.message).map((mark) => (
                <span key={mark} class="chip warn">
                  {mark}
                </span>
              ))}
            </div>
            {tile.caption && (
              <figcaption dir="auto" title={tile.caption.slice(0, 1000)}>
                <span>{tile.caption}</span>
              </figcaption>
            )}
          </figure>
        ))}
        {gapCells.map((cell) => (
          <div key={cell} class="tile gap" data-row-size={rowSizes[cell]}>
            <Icon name="clock" />
            Not arrived
          </div>
        ))}
        {overflow > 0 && (
          <a class="tile overflow" data-row-size={rowSizes.at(-1)} href={overflowHref}>
            {overflow} more
          </a>
        )}
      </div>
      {lightbox}
    </>
  );
}
