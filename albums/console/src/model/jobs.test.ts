import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { JobStatusSchema } from "../gen/albumd/v1/queue_service_pb";
import { deadTurns } from "./jobs";

const job = (id: string, consumer: string, position?: number) =>
  create(JobStatusSchema, {
    consumer,
    decision: { id },
    turn: position ? { id: "a", position, size: 3 } : undefined,
  });

test("the dead jobs of one turn and consumer make one card", () => {
  const turns = deadTurns([job("a", "bot", 1), job("a", "log"), job("x", "bot"), job("b", "bot", 2)]);
  assert.deepEqual(
    turns.map(({ key, size }) => `${key} ${size}`),
    ["a/bot 3", "a/log 1", "x/bot 1"],
  );
});
