import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { AttachmentSchema } from "albumd/v1";
import { album, message } from "./fixtures";
import { mediumOf, missingCount, planAlbum, tilesOf } from "./mosaic";

const messages = (count: number) => Array.from({ length: count }, (_, i) => message(`m${i}`, i));

test("every file gets a tile, and the caption shows once", () => {
  const two = message("two", 1, { text: "Both sides", attachments: [{ id: "x" }, { id: "y" }] });
  const made = tilesOf([two, message("none", 2, { text: "Words" })]).map(({ file, caption }) => [
    file?.id,
    caption,
  ]);
  assert.deepEqual(made, [
    ["x", "Both sides"],
    ["y", ""],
    [undefined, "Words"],
  ]);
});

test("a mosaic keeps its shape as announced children arrive", () => {
  for (let arrived = 1; arrived <= 5; arrived++) {
    const plan = planAlbum(album("A", messages(arrived), { expectedTotal: 5n }));
    assert.deepEqual([plan.gaps, plan.rowSizes], [5 - arrived, [2, 2, 3, 3, 3]]);
  }
});

test("a huge album or total stays within twelve cells, and counts what is left out", () => {
  const large = planAlbum(album("A", messages(100), { messageCount: 150n }));
  assert.deepEqual([large.shown.length, large.overflow, large.rowSizes.length], [11, 139, 12]);
  assert.equal(planAlbum(album("A", messages(1), { expectedTotal: 2n ** 62n })).gaps, 11);
});

test("nothing is missing without a total, or beyond it", () => {
  const children = [message("1", 1), message("2", 2)];
  const missing = [undefined, 1n, 5n].map((expectedTotal) =>
    missingCount(album("A", children, { expectedTotal })),
  );
  assert.deepEqual(missing, [0, 0, 3]);
});

test("only what albumd serves inline is shown inline", () => {
  for (const [kind, mimeType, medium] of [
    ["image", "", "image"],
    ["sticker", "image/webp", "image"],
    ["voice", "audio/ogg", "audio"],
    ["image", "image/svg+xml", "document"],
    ["image", "text/html", "document"],
    ["document", "image/png", "document"],
  ]) {
    assert.equal(mediumOf(create(AttachmentSchema, { kind, mimeType })), medium);
  }
});
