import { planMosaic, type Tile } from "../model/mosaic";
import { Icon } from "./Icon";
import { useLightbox } from "./Lightbox";
import { TileFace } from "./TileFace";

interface Props {
  tiles: Tile[];
  /** How many announced children have not arrived. */
  missing?: number;
  /** How many children there are beyond `tiles`, and where to see them all. */
  rest?: { unlisted: number; href: string };
}

export function Mosaic({ tiles, missing = 0, rest }: Props) {
  const { shown, gaps, overflow, rowSizes } = planMosaic(tiles, rest?.unlisted ?? 0, missing);
  const { open, lightbox } = useLightbox(tiles);
  const gapCells = Array.from({ length: gaps }, (_, i) => shown.length + i);

  return (
    <>
      <div class="mosaic">
        {shown.map((tile, cell) => (
          <figure key={tile.key} class="tile" data-row-size={rowSizes[cell]}>
            <TileFace tile={tile} onOpen={() => open(tile)} />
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
          <a class="tile overflow" data-row-size={rowSizes.at(-1)} href={rest?.href}>
            {overflow} more
          </a>
        )}
      </div>
      {lightbox}
    </>
  );
}
