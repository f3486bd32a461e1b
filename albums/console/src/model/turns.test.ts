import assert from "node:assert/strict";
import { test } from "node:test";
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { DecisionKind } from "../gen/albumd/v1/album_pb";
import {
  DecisionStatusSchema,
  JobState,
  type JobStatusSchema,
  JobWait,
} from "../gen/albumd/v1/queue_service_pb";
import { bubblesOf } from "./bubbles";
import { chat, message } from "./fixtures";
import { notesUnder } from "./turns";

type Job = Omit<MessageInitShape<typeof JobStatusSchema>, "$typeName" | "$unknown">;

/** Each message is its conversation and its jobs. The result names each one's notes by their decisions. */
function notesOf(...said: [conversation: string, ...jobs: Job[]][]): string[] {
  const bubbles = bubblesOf(said.map(([name], n) => message(`${n}`, n, { scope: chat(name) })));
  const statuses = said.map(([, ...jobs], n) => {
    const status = create(DecisionStatusSchema, {
      decision: { id: `${n}`, kind: DecisionKind.STANDALONE },
      jobs,
    });
    return [`${n}`, [status]] as const;
  });
  const notes = notesUnder(bubbles, new Map(statuses));
  return bubbles.map(({ key }) =>
    (notes.get(key) ?? []).map(({ decisions }) => decisions.map(({ id }) => id).join("")).join(" "),
  );
}

const done = (id: string, consumer = "bot"): Job => ({ consumer, state: JobState.COMPLETED, turn: { id } });
const waiting = (waitsFor: JobWait, attempts = 0): Job => ({ state: JobState.WAITING, waitsFor, attempts });

test("each consumer's turn is told once, under its last message", () => {
  const notes = notesOf(
    ["a", done("A"), done("A", "log")],
    ["b", done("B")],
    ["a", done("A")],
    ["b", done("B")],
  );
  assert.deepEqual(notes, ["0", "", "02", "13"]);
});

test("jobs that wait together read as one turn, but not across chats or behind a retry", () => {
  const [first, behind] = [waiting(JobWait.WORKER), waiting(JobWait.EARLIER_MESSAGE)];
  assert.deepEqual(notesOf(["a", first], ["b", first], ["a", behind]), ["", "1", "02"]);
  assert.deepEqual(notesOf(["a", waiting(JobWait.RETRY, 1)], ["a", behind], ["a", behind]), ["0", "", "12"]);
});
