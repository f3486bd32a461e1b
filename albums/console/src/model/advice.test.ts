import assert from "node:assert/strict";
import { test } from "node:test";
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { JobState, JobStatusSchema, ReviewCauseSchema, ReviewSchema } from "albumd/v1";
import { likelyConsumer, reviewAdvice } from "./advice";

const job = (fields: MessageInitShape<typeof JobStatusSchema>) => create(JobStatusSchema, fields);

test("a release is never the main action where it could repeat a job, whatever the cause", () => {
  const decision = { id: "done" };
  for (const cause of [...ReviewCauseSchema.values.map(({ number }) => number), 99]) {
    for (const hasReply of [false, true]) {
      const jobs = [job({ decision, hasReply, state: JobState.COMPLETED })];
      assert.notEqual(reviewAdvice(create(ReviewSchema, { cause, decision }), jobs).main, "handOn");
    }
  }
});

test("among several consumers, only the one that sent something is chosen", () => {
  const both = ["archive", "bot"];
  const archived = job({ consumer: "archive", state: JobState.COMPLETED });
  const done = job({ consumer: "bot", state: JobState.COMPLETED });
  assert.equal(likelyConsumer(both, [archived, { ...done, hasReply: true }]), "bot");
  const sent = job({ consumer: "bot", state: JobState.DISMISSED, sendBeganAt: { seconds: 1n } });
  assert.equal(likelyConsumer(both, [archived, sent]), "bot");
  assert.equal(likelyConsumer(both, [{ ...archived, hasReply: true }, sent]), undefined);
  assert.equal(likelyConsumer(both, [archived, { ...done, state: JobState.WAITING }]), undefined);
  assert.equal(likelyConsumer(both, [archived, { ...done, skipped: true }]), undefined);
  assert.equal(likelyConsumer(both, [archived, done]), undefined);
  assert.equal(likelyConsumer(both, []), undefined);
  assert.equal(likelyConsumer(["bot"], []), "bot");
  assert.equal(likelyConsumer([], [done]), undefined);
});
