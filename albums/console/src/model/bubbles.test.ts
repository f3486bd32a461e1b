import assert from "node:assert/strict";
import { test } from "node:test";
import type { Message } from "../gen/albumd/v1/album_pb";
import { bubblesOf } from "./bubbles";
import { chat, message } from "./fixtures";

const photo = (id: string, second: number, fields: Parameters<typeof message>[2] = {}) =>
  message(id, second * 1000, { attachments: [{ kind: "image" }], ...fields });
const shown = (...messages: Message[]) =>
  bubblesOf(messages)
    .map((bubble) => bubble.messages.map(({ id }) => id).join(""))
    .join(" ");

test("photos in a row are one bubble, whatever other chats say meanwhile", () => {
  const deleted = message("c", 21_000, { deleted: true, kind: "media" });
  assert.equal(shown(photo("d", 45), photo("a", 1), photo("x", 2, { scope: chat("b") }), deleted), "acd x");
});

test("words, a wait, another sender, another quote or a document part them", () => {
  for (const between of [
    message("b", 2000),
    photo("b", 2, { senderId: "friend" }),
    photo("b", 2, { attachments: [{ kind: "document" }] }),
    photo("b", 2, { albumId: "B" }),
  ]) {
    assert.equal(shown(photo("a", 1), between, photo("c", 3)), "a b c");
  }
  assert.equal(shown(photo("a", 1), photo("b", 32)), "a b");
  assert.equal(shown(photo("a", 1), photo("b", 2, { replyToProviderMessageId: "q" })), "a b");
});

test("an album stands where its earliest child does, in the order of its indexes", () => {
  const child = (id: string, second: number, albumIndex: bigint) =>
    photo(id, second, { albumId: "A", albumIndex });
  assert.equal(shown(message("q", 2000), child("a", 3, 1n), child("b", 1, 2n)), "ab q");
});

test("a stream of photos is cut into bubbles of a bounded size", () => {
  const stream = Array.from({ length: 70 }, (_, n) => photo(`${n}`, n));
  assert.deepEqual(
    bubblesOf(stream).map(({ messages }) => messages.length),
    [30, 30, 10],
  );
});
