import { type Album, type Attachment, MediaState, type Message } from "albumd/v1";

/** One cell of a mosaic: a file, or a message that has none. */
export interface Tile {
  key: string;
  message: Message;
  file: Attachment | undefined;
  /** The message's text, on the first of its tiles. */
  caption: string;
}

export type FileTile = Tile & { file: Attachment };

export function tilesOf(messages: readonly Message[]): Tile[] {
  return messages.flatMap((message) => {
    const files = message.attachments.length > 0 ? message.attachments : [undefined];
    return files.map((file, i) => ({
      key: `${message.id}/${i}`,
      message,
      file,
      caption: i ? "" : message.text,
    }));
  });
}

export type Medium = "image" | "video" | "audio" | "document";

/** How to present a file. albumd serves only raster images, video and audio inline. */
export function mediumOf({ kind, mimeType }: Attachment): Medium {
  if (kind === "document" || mimeType.startsWith("image/svg")) return "document";
  const isTyped = mimeType !== "" && mimeType !== "application/octet-stream";
  const family = isTyped ? mimeType.split("/")[0] : kind;
  return family === "image" || family === "video" || family === "audio" ? family : "document";
}

/** Whether the lightbox can show or play it. */
export function isViewable(tile: Tile): tile is FileTile {
  return tile.file?.state === MediaState.READY && mediumOf(tile.file) !== "document";
}

/** How many children the announced total still leaves room for. */
export function missingCount({ expectedTotal, messageCount }: Album): number {
  return expectedTotal === undefined ? 0 : Math.max(0, Number(expectedTotal - messageCount));
}

const MAX_CELLS = 12;
const MAX_PER_ROW = 4;

export interface MosaicPlan {
  tiles: Tile[];
  /** The tiles that fit, which come first. */
  shown: Tile[];
  /** Empty places for children that have not arrived, which come next. */
  gaps: number;
  /** What does not fit. It is counted in one last cell. */
  overflow: number;
  /** For each cell, how many share its row. */
  rowSizes: number[];
}

/** Lays out every tile. */
export function planInFull(tiles: Tile[]): MosaicPlan {
  return { tiles, shown: tiles, gaps: 0, overflow: 0, rowSizes: evenRows(tiles.length) };
}

/** Lays out an album in a bounded number of cells. Its detail shows the rest. */
export function planAlbum(album: Album): MosaicPlan {
  const tiles = tilesOf(album.messages);
  const unlisted = Number(album.messageCount) - album.messages.length;
  const overflows = tiles.length > MAX_CELLS || unlisted > 0;
  const shown = overflows ? tiles.slice(0, MAX_CELLS - 1) : tiles;
  const overflow = tiles.length - shown.length + unlisted;
  const gaps = overflows ? 0 : Math.min(missingCount(album), MAX_CELLS - shown.length);
  return { tiles, shown, gaps, overflow, rowSizes: evenRows(shown.length + gaps + (overflows ? 1 : 0)) };
}

/** As few rows as possible, as even as possible, with the larger pictures on top. */
function evenRows(cells: number): number[] {
  const rows = Math.ceil(cells / MAX_PER_ROW);
  const sizes = Array.from({ length: rows }, (_, row) => Math.floor((cells + row) / rows));
  return sizes.flatMap((size) => Array<number>(size).fill(size));
}
