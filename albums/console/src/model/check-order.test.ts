import assert from "node:assert/strict";
import { test } from "node:test";
import { CheckOrder } from "./check-order";

function takeAll(order: CheckOrder, now: number): string[] {
  const name = order.take(now);
  return name === undefined ? [] : [name, ...takeAll(order, now)];
}

test("each workspace is read once, and after that only those on screen are read often", () => {
  const order = new CheckOrder();
  order.setNames(["a", "b", "c", "d"]);
  order.onScreen.add("d").add("gone");
  assert.deepEqual(takeAll(order, 0), ["d", "a", "b", "c"]);
  assert.deepEqual(takeAll(order, 1_000), []);
  assert.deepEqual(takeAll(order, 60_000), ["d"]);
  assert.deepEqual(takeAll(order, 3_600_000).sort(), ["a", "b", "c", "d"]);
});

test("a new list adds and drops workspaces, and has none read twice", () => {
  const order = new CheckOrder();
  order.setNames(["a", "b"]);
  takeAll(order, 0);
  order.setNames(["b", "new"]);
  assert.deepEqual(takeAll(order, 1), ["new"]);
  assert.deepEqual(takeAll(order, 3_600_000), ["b", "new"]);
});

test("slow reads of those on screen do not keep the others from being read", () => {
  const order = new CheckOrder();
  order.setNames(["a", "b", "shown"]);
  order.onScreen.add("shown");
  assert.deepEqual(
    [0, 10_000, 20_000, 30_000].map((now) => order.take(now)),
    ["shown", "a", "shown", "b"],
  );
});

test("one that is given back is due at once", () => {
  const order = new CheckOrder();
  order.setNames(["a", "b"]);
  takeAll(order, 0);
  order.giveBack("b");
  assert.deepEqual(takeAll(order, 1), ["b"]);
});
