import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { DecisionStatusSchema, JobStatusSchema } from "../gen/albumd/v1/queue_service_pb";
import { deadTurns, oncePerTurn } from "./jobs";

const job = (id: string, consumer: string, position?: number) =>
  create(JobStatusSchema, {
    consumer,
    decision: { id },
    turn: position ? { id: "a", position, size: 3 } : undefined,
  });

test("a card tells each consumer's turn once, and keeps a decision with no job", () => {
  const statuses = [[job("a", "bot", 1), job("a", "log")], [job("b", "bot", 2)], [job("c", "bot", 3)], []];
  const shown = oncePerTurn(statuses.map((jobs) => create(DecisionStatusSchema, { jobs })));
  assert.deepEqual(
    shown.map(({ jobs }) => jobs.map(({ decision, consumer }) => `${decision?.id} ${consumer}`)),
    [["a log"], ["c bot"], []],
  );
});

test("the dead jobs of one turn and consumer make one card", () => {
  const turns = deadTurns([job("a", "bot", 1), job("a", "log"), job("x", "bot"), job("b", "bot", 2)]);
  assert.deepEqual(
    turns.map(({ key, size }) => `${key} ${size}`),
    ["a/bot 3", "a/log 1", "x/bot 1"],
  );
});
