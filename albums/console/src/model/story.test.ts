import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { DecisionSchema } from "albumd/v1";
import { message } from "./fixtures";
import { storyOf } from "./story";

test("children are told under their decision in order of arrival, the undecided last", () => {
  const children = [message("1", 30), message("2", 10), message("3", 90), message("4", 50)];
  const decisions = [
    create(DecisionSchema, { id: "first", messageIds: ["1", "2"] }),
    create(DecisionSchema, { id: "late", messageIds: ["4"] }),
  ];
  const { start, chapters } = storyOf(children, decisions);
  assert.equal(start, 10);
  assert.deepEqual(
    chapters.map(({ decision, arrivals }) => [decision?.id, ...arrivals.map(({ id }) => id)]),
    [
      ["first", "2", "1"],
      ["late", "4"],
      [undefined, "3"],
    ],
  );
});
