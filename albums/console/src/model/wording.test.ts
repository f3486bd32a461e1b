import assert from "node:assert/strict";
import { test } from "node:test";
import { AlbumStateSchema, type Flag } from "albumd/v1";
import { album, message } from "./fixtures";
import { formatDuration } from "./time";
import { albumCount, albumState, flag, formatSize, monogram } from "./wording";

test("no state calls an album complete", () => {
  for (const { number } of AlbumStateSchema.values)
    assert.doesNotMatch(JSON.stringify(albumState(number)), /complete/i);
});

test("a value from a newer albumd still gets a label", () => {
  assert.equal(flag(99 as Flag).label, "Flagged");
});

test("a count names the total only when there is one", () => {
  assert.equal(albumCount(album("A", [message("1", 1)], { expectedTotal: 5n })), "1 of 5");
  assert.equal(albumCount(album("A", [message("1", 1)])), "1 item");
});

test("sizes, durations and monograms are short", () => {
  assert.deepEqual([0, 999, 1_500, 48_000_000].map(formatSize), ["0 B", "999 B", "1.5 kB", "48 MB"]);
  assert.deepEqual([-3, 420, 2_340, 600_000].map(formatDuration), ["0 ms", "420 ms", "2.3 s", "10 min"]);
  assert.deepEqual(["Customer 1042", "field team north", "🙂"].map(monogram), ["42", "FT", "#"]);
});
