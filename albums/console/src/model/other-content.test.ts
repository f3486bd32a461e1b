import assert from "node:assert/strict";
import { test } from "node:test";
import { message } from "./fixtures";
import { otherContent } from "./other-content";

test("each provider's way of saying what a message is gives plain words", () => {
  const cases: [object, string][] = [
    [{ type: "order" }, "Order"],
    [{ message: { orderMessage: {} } }, "Order"],
    [{ _data: { Message: { pollCreationMessageV3: {} } } }, "Poll"],
    [{ type: "contacts" }, "Contact"],
    [{ location: null, contacts: [], message: null }, "No text or files"],
  ];
  for (const [json, words] of cases) {
    assert.equal(otherContent(message("1", 1, { kind: "other", providerJson: JSON.stringify(json) })), words);
  }
});

test("a choice, a place and contacts are told by their content", () => {
  const messages = [
    message("1", 1, { choice: { id: "size=2" } }),
    message("2", 1, { location: { latitude: 1, longitude: -2 } }),
    message("3", 1, { contacts: [{ name: "Ana" }, { phoneNumbers: ["+1"] }] }),
  ];
  assert.deepEqual(messages.map(otherContent), ["size=2", "1.00000, -2.00000", "Ana, +1"]);
});
