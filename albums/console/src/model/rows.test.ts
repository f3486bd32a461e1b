import assert from "node:assert/strict";
import { test } from "node:test";
import { drift, layOut, rowsBetween } from "./rows";

const rows = (keys: string) => layOut([...keys], (key) => (key === key.toUpperCase() ? 200 : 100));

test("the rows in a range are those that it touches", () => {
  assert.deepEqual(rowsBetween(rows("aBcde"), 150, 350), [1, 2]);
  assert.deepEqual(rowsBetween(rows("ab"), -500, 5000), [0, 1]);
  assert.deepEqual(rowsBetween(rows(""), 0, 500), []);
});

test("only changes above the row in view move the scroll position", () => {
  assert.equal(drift(rows("abcd"), rows("Xabcd"), 250), 200);
  assert.equal(drift(rows("abcd"), rows("bcd"), 250), -100);
  assert.equal(drift(rows("abcd"), rows("abcXd"), 250), 0);
});

test("when the row in view goes, the next one stays still", () => {
  assert.equal(drift(rows("abcd"), rows("XYbcd"), 0), 300);
});
