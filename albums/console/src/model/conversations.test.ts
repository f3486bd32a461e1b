import assert from "node:assert/strict";
import { test } from "node:test";
import { Origin } from "albumd/v1";
import { type Conversation, givenName, losesLatest, updateConversations } from "./conversations";
import { album, chat, message, removal } from "./fixtures";
import { albumUpdate, messageUpdate } from "./update";

const latestIds = (list: Conversation[]) => list.map(({ latest }) => latest.id);
const customer = { origin: Origin.INBOUND, conversationType: "user", senderName: "Customer 7" };
const start = updateConversations(
  [],
  [
    messageUpdate(message("a1", 10, customer)),
    albumUpdate(album("B", [message("b1", 20, { scope: chat("b") })])),
  ],
);

test("new activity moves a conversation to the front, and history does not", () => {
  assert.deepEqual(latestIds(updateConversations(start, [messageUpdate(message("a2", 30))])), ["a2", "b1"]);
  assert.deepEqual(latestIds(updateConversations(start, [messageUpdate(message("a0", 5))])), ["b1", "a1"]);
});

test("a deletion reaches the preview, and a stale copy does not bring the text back", () => {
  const deleted = message("a1", 10, { deleted: true, version: 2n });
  const after = updateConversations(start, [messageUpdate(deleted), messageUpdate(message("a1", 10))]);
  assert.equal(after[1]?.latest, deleted);
});

test("only the other party gives a chat its name", () => {
  const answer = message("a2", 30, { ...customer, origin: Origin.OUTBOUND, senderName: "Shop" });
  assert.deepEqual([message("a1", 10, customer), answer].map(givenName), ["Customer 7", ""]);
});

test("only a removal that takes a latest message calls for a new list", () => {
  assert.equal(losesLatest(start, [removal({ case: "messageId", value: "a0" })]), false);
  for (const gone of [
    removal({ case: "messageId", value: "b1" }),
    removal({ case: "albumId", value: "B" }),
    removal({ case: "conversation", value: chat("b") }),
  ]) {
    assert.equal(losesLatest(start, [gone]), true);
    assert.deepEqual(latestIds(updateConversations(start, [gone])), ["a1"]);
  }
});
