import assert from "node:assert/strict";
import { test } from "node:test";
import { chat } from "./fixtures";
import { hrefOf, parseRoute, type Route } from "./route";

test("any ids survive the address bar", () => {
  const route: Route = {
    view: "timeline",
    scope: chat("a/b?c#d&token=e %ü+"),
    until: 1_772_355_600_001,
    threadId: "#5",
    messageId: "m&1",
    albumId: "?&=",
  };
  assert.deepEqual(parseRoute(new URL(hrefOf(route), "http://localhost").hash), route);
});

test("a fragment that means nothing leads home", () => {
  for (const fragment of ["", "#", "#/nowhere", "#%"]) assert.equal(hrefOf(parseRoute(fragment)), "#/");
});
