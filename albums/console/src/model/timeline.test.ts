import assert from "node:assert/strict";
import { test } from "node:test";
import { album, chat, message, removal } from "./fixtures";
import { type Entry, updateTimeline } from "./timeline";
import { albumUpdate, messageUpdate } from "./update";

const keys = (entries: Entry[]) => entries.map((entry) => entry.key);
const start = updateTimeline(
  [],
  [
    albumUpdate(album("A", [message("a1", 10), message("a2", 11)])),
    messageUpdate(message("m", 20)),
    albumUpdate(album("B", [message("b1", 30, { scope: chat("b") })])),
  ],
);

test("albums and messages share one order, oldest first", () => {
  assert.deepEqual(keys(start), ["album:A", "message:m", "album:B"]);
});

test("messages of one time stand in the order of their arrival", () => {
  const tied = [..."bca"].map((id, i) => messageUpdate(message(id, 10, { arrival: BigInt(i) })));
  assert.deepEqual(keys(updateTimeline([], tied.toReversed())), ["message:b", "message:c", "message:a"]);
});

test("a late child fills its album in without moving it or disturbing the other entries", () => {
  const grown = album("A", [message("a1", 10), message("a2", 11), message("a3", 99)], { version: 2n });
  const after = updateTimeline(start, [albumUpdate(grown), albumUpdate(grown)]);
  assert.deepEqual(keys(after), keys(start));
  assert.equal(after[0]?.kind === "album" && after[0].album, grown);
  assert.equal(after[2], start[2]);
});

test("an older version never replaces a newer one", () => {
  const stale = [
    albumUpdate(album("A", [], { version: 0n })),
    messageUpdate(message("m", 20, { version: 0n })),
  ];
  assert.deepEqual(updateTimeline(start, stale), start);
});

test("a standalone message that joins an album shows once, in whatever order the news comes", () => {
  const alone = messageUpdate(message("m", 20));
  const joined = messageUpdate(message("m", 20, { albumId: "C", version: 2n }));
  const home = albumUpdate(album("C", [message("m", 20, { version: 2n })]));
  for (const order of [
    [alone, joined, home],
    [alone, home],
    [home, joined, alone],
    [joined, alone, home],
  ]) {
    const after = order.reduce<Entry[]>((entries, update) => updateTimeline(entries, [update]), []);
    assert.deepEqual(keys(after), ["album:C"]);
  }
});

test("each kind of removal drops what it names and no more", () => {
  const after = (what: Parameters<typeof removal>[0]) => keys(updateTimeline(start, [removal(what)]));
  assert.deepEqual(after({ case: "albumId", value: "A" }), ["message:m", "album:B"]);
  assert.deepEqual(after({ case: "messageId", value: "m" }), ["album:A", "album:B"]);
  assert.deepEqual(after({ case: "conversation", value: chat("a") }), ["album:B"]);
});

test("a removed child leaves its album", () => {
  const entry = updateTimeline(start, [removal({ case: "messageId", value: "a1" })])[0];
  assert.ok(entry?.kind === "album");
  assert.deepEqual(
    entry.album.messages.map(({ id }) => id),
    ["a2"],
  );
  assert.equal(entry.album.messageCount, 1n);
});

test("a removed conversation can start again", () => {
  const updates = [removal({ case: "conversation", value: chat("a") }), messageUpdate(message("new", 40))];
  assert.deepEqual(keys(updateTimeline(start, updates)), ["album:B", "message:new"]);
});
