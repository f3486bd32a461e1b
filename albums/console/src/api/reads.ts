// The reads that take more than one call, or whose answer needs reshaping.
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import type { Album, Decision, Message } from "../gen/albumd/v1/album_pb";
import type { Route } from "../model/route";
import { albumUpdate, messageUpdate, type Update } from "../model/update";
import type { Api } from "./client";
import { hasCode } from "./errors";

/** One page of a list, in the same terms as the change feed, so that one reducer takes both. */
export interface Page {
  updates: Update[];
  nextPageToken: string;
}

/** The first page is small, so that a slow link shows something soon. */
const FIRST_PAGE_SIZE = 20;

/** The next messages back in time, with the whole album in place of each child. */
export async function timelinePage(
  api: Api,
  { scope, until, threadId }: Pick<Route, "scope" | "until" | "threadId">,
  pageToken: string,
): Promise<Page> {
  const time = until === undefined ? undefined : { until: timestampFromMs(until) };
  const pageSize = pageToken ? 100 : FIRST_PAGE_SIZE;
  const { messages, nextPageToken } = await api.albums.listMessages({
    scope,
    time,
    threadId,
    pageToken,
    pageSize,
  });
  const standalone = messages.filter((message) => !message.albumId);
  const albumIds = new Set(messages.flatMap((message) => message.albumId || []));
  const albums = await Promise.all([...albumIds].map((id) => albumIfPresent(api, id)));
  return { updates: [...standalone.map(messageUpdate), ...albums.flat().map(albumUpdate)], nextPageToken };
}

async function albumIfPresent(api: Api, id: string): Promise<Album[]> {
  const found = await unlessRemoved(api.albums.getAlbum({ key: { case: "id", value: id } }));
  return found?.album ? [found.album] : [];
}

export async function unlessRemoved<T>(read: Promise<T>): Promise<T | undefined> {
  try {
    return await read;
  } catch (error) {
    if (hasCode(error, Code.NotFound)) return undefined;
    throw error;
  }
}

export interface AlbumRecord {
  album: Album;
  /** Every child, where `album.messages` stops at 100. */
  children: Message[];
  decisions: Decision[];
}

export async function albumRecord(api: Api, id: string): Promise<AlbumRecord> {
  const key = { case: "id", value: id } as const;
  let { album, decisions, moreDecisions } = await api.albums.getAlbum({ key });
  while (moreDecisions) {
    const next = await api.albums.getAlbum({ key, skipDecisions: decisions.length });
    decisions = [...decisions, ...next.decisions];
    ({ album, moreDecisions } = next);
  }
  if (!album) throw new Error("GetAlbum gave no album");
  const hasAll = album.messages.length >= album.messageCount;
  return { album, decisions, children: hasAll ? album.messages : await allChildren(api, id) };
}

async function allChildren(api: Api, albumId: string): Promise<Message[]> {
  // By id, since a child that joins between two pages can push another onto both.
  const children = new Map<string, Message>();
  let pageToken = "";
  do {
    const page = await api.albums.listMessages({ albumId, pageToken, pageSize: 500 });
    for (const child of page.messages) children.set(child.id, child);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return [...children.values()];
}
