import assert from "node:assert/strict";
import { test } from "node:test";
import { Query } from "./query";

test("refreshes during a read add up to one more read", async () => {
  let reads = 0;
  const query = new Query(async () => ++reads);
  await Promise.all([query.refresh(), query.refresh(), query.refresh()]);
  assert.equal(query.data.value, 2);
});

test("a failure keeps the last answer, and the next answer clears the failure", async () => {
  const failure = new Error("down");
  const outcomes = ["first", undefined, "third"];
  const query = new Query(async () => outcomes.shift() ?? Promise.reject(failure));
  await query.refresh();
  await query.refresh();
  assert.deepEqual([query.data.value, query.error.value], ["first", failure]);
  await query.refresh();
  assert.deepEqual([query.data.value, query.error.value], ["third", undefined]);
});
