import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "../api/reads";
import { message, removal } from "../model/fixtures";
import { updateTimeline } from "../model/timeline";
import { messageUpdate } from "../model/update";
import { LiveList } from "./live-list";

/** A list whose reads stay open until the test answers them. */
function setUp() {
  const reads: { pageToken: string; answer: (page: Page) => void; fail: (error: Error) => void }[] = [];
  const read = (pageToken: string) =>
    new Promise<Page>((answer, fail) => reads.push({ pageToken, answer, fail }));
  const list = new LiveList(read, updateTimeline);
  return { list, reads, keys: () => list.items.value.map(({ key }) => key) };
}

const page = (id: string, nextPageToken = ""): Page => ({
  updates: [messageUpdate(message(id, 1))],
  nextPageToken,
});

test("a slow page neither undoes a removal nor loses an arrival", async () => {
  const { list, reads, keys } = setUp();
  const loading = list.reload();
  list.apply([removal({ case: "messageId", value: "erased" }), messageUpdate(message("new", 2))]);
  reads[0]?.answer(page("erased"));
  await loading;
  assert.deepEqual(keys(), ["message:new"]);
});

test("a reload replaces the items, and outdates a page on its way", async () => {
  const { list, reads, keys } = setUp();
  list.apply([messageUpdate(message("old", 1))]);
  const loads = [list.reload(), list.reload()];
  reads[1]?.answer(page("current"));
  reads[0]?.answer(page("outdated"));
  await Promise.all(loads);
  assert.deepEqual(keys(), ["message:current"]);
});

test("a failed page is asked for again, and the last page ends the reading", async () => {
  const { list, reads, keys } = setUp();
  await Promise.all([list.reload(), reads[0]?.answer(page("1", "next"))]);
  await Promise.all([list.loadMore(), reads[1]?.fail(new Error("down"))]);
  assert.equal(list.progress.value.state, "failed");
  await Promise.all([list.loadMore(), reads[2]?.answer(page("2"))]);
  await list.loadMore();
  assert.deepEqual(
    reads.map(({ pageToken }) => pageToken),
    ["", "next", "next"],
  );
  assert.deepEqual(keys(), ["message:1", "message:2"]);
});
