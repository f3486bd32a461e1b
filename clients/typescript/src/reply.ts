// Making a reply out of a handler's arguments, within the limits that hold for every provider.
import { create } from "@bufbuild/protobuf";
import { InvalidReply } from "./errors.js";
import { MessageFile } from "./file.js";
import { type Message, type Reply, type ReplyFile, ReplyFileSchema, ReplySchema } from "./v1.js";

/** A string is a URL, and never a path. A `File` gives bytes a name, as `localFile` of `albumd/node` does. */
export type FileToSend = Uint8Array | Blob | string | URL | MessageFile;

export interface ReplyOptions {
  files?: readonly FileToSend[];
  /** A message of this conversation. */
  quote?: Message;
  /** It is added to the provider's call, as for Telegram's `reply_markup`. */
  providerJson?: Record<string, unknown>;
  /** Sends it although the customer or the staff have written since. */
  evenIfStale?: boolean;
}

const LONGEST_TEXT = 64 << 10;
const MOST_FILES = 10;
const MOST_DATA = 32 << 20;

export async function makeReply(
  text: string,
  { files = [], quote, providerJson }: ReplyOptions,
): Promise<Reply> {
  if (typeof text !== "string") throw new TypeError(`a reply's text must be a string, not ${typeof text}`);
  const reply = create(ReplySchema, {
    text: wellFormed(text),
    files: await Promise.all(files.map(replyFile)),
    quoteMessageId: quote?.id,
    providerJson: providerJson && JSON.stringify(providerJson),
  });
  check(reply);
  return reply;
}

/** protobuf refuses half a surrogate pair, so that is replaced. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}

async function replyFile(file: FileToSend): Promise<ReplyFile> {
  if (file instanceof Uint8Array) return create(ReplyFileSchema, { content: { case: "data", value: file } });
  if (file instanceof Blob) {
    const content = { case: "data", value: new Uint8Array(await file.arrayBuffer()) } as const;
    const fileName = file instanceof File ? file.name : "";
    return create(ReplyFileSchema, { content, mimeType: file.type, fileName });
  }
  if (file instanceof MessageFile) {
    await file.requireReady();
    return create(ReplyFileSchema, { content: { case: "attachmentId", value: file.attachment.id } });
  }
  if (typeof file !== "string" && !(file instanceof URL)) {
    throw new TypeError("files must be a list of Uint8Array, Blob, URL or a message's file");
  }
  // A string may come from a customer or a model, who must not be able to name a local file.
  if (!/^https?:\/\//i.test(String(file))) {
    throw new InvalidReply("a string in files must be an http(s) URL; give a local file by localFile");
  }
  return create(ReplyFileSchema, { content: { case: "url", value: String(file) } });
}

/** albumd checks these too, but it cannot read a request that is far too large. */
function check({ text, files, providerJson }: Reply): void {
  const bytesOf = (text: string) => new TextEncoder().encode(text).length;
  const data = files.reduce(
    (sum, { content }) => sum + (content.case === "data" ? content.value.length : 0),
    0,
  );
  if (!text.trim() && files.length === 0) throw new InvalidReply("a reply needs a text or a file");
  if (bytesOf(text) > LONGEST_TEXT) throw new InvalidReply("a reply's text may have at most 64 KiB");
  if (bytesOf(providerJson) > LONGEST_TEXT) {
    throw new InvalidReply("a reply's providerJson may have at most 64 KiB");
  }
  if (files.length > MOST_FILES) throw new InvalidReply("a reply may have at most 10 files");
  if (files.some(({ content }) => !content.value?.length))
    throw new InvalidReply("a reply cannot have an empty file");
  if (data > MOST_DATA) throw new InvalidReply("a reply's files may have at most 32 MiB in all");
}
