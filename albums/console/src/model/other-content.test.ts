import assert from "node:assert/strict";
import { test } from "node:test";
import { message } from "./fixtures";
import { otherContent } from "./other-content";

test("each provider's way of saying what a message is gives plain words", () => {
  const cases: [object, string][] = [
    [{ location: { latitude: 1 } }, "Location"],
    [{ Latitude: "1" }, "Location"],
    [{ type: "contacts" }, "Contact"],
    [{ message: { contactMessage: {} } }, "Contact"],
    [{ location: null, vCards: [] }, "No text or files"],
  ];
  for (const [json, words] of cases) {
    assert.equal(otherContent({ ...message("1", 1), providerJson: JSON.stringify(json) }), words);
  }
});
