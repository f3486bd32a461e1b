import assert from "node:assert/strict";
import { test } from "node:test";
import { updateCards } from "./cards";

test("a card keeps its place when its item goes, and a new item comes last", () => {
  const cards = updateCards(updateCards([], ["b", "c"], String), ["a", "c"], String);
  assert.deepEqual(
    cards.map(({ key, isGone }) => [key, isGone]),
    [
      ["b", true],
      ["c", false],
      ["a", false],
    ],
  );
});
