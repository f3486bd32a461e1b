import assert from "node:assert/strict";
import { once } from "node:events";
import { type TestContext, test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { WatchResponseSchema } from "../gen/albumd/v1/album_service_pb";
import { followFeed } from "./feed";

type Step = { cursor: string } | Code | "silence";

/** Follows one scripted stream after another on a fast clock, until the token is refused. Returns the log. */
async function follow(t: TestContext, ...streams: Step[][]): Promise<string[]> {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const clock = setInterval(() => t.mock.timers.tick(1_000));
  t.after(() => clearInterval(clock));
  const log: string[] = [];
  const ending = await followFeed(
    {
      restart: async () => {
        log.push("list");
        return "listed";
      },
      async *watch(cursor, signal) {
        log.push(`watch ${cursor}`);
        for (const step of streams.shift() ?? [Code.Unauthenticated]) {
          if (step === "silence") await once(signal, "abort");
          else if (typeof step === "number") throw new ConnectError("scripted", step);
          else yield create(WatchResponseSchema, step);
        }
      },
      onChanges: () => {},
      onConnection: (connection) => log.at(-1) === connection || log.push(connection),
    },
    new AbortController().signal,
  );
  return [...log, ending];
}

test("a lost stream resumes from the last cursor, without listing again", async (t) => {
  const log = await follow(t, [{ cursor: "1" }, { cursor: "2" }, Code.Unavailable]);
  assert.deepEqual(log, ["list", "watch listed", "live", "offline", "watch 2", "refused"]);
});

test("an expired cursor means listing again", async (t) => {
  const log = await follow(t, [{ cursor: "1" }, Code.OutOfRange]);
  assert.deepEqual(log, ["list", "watch listed", "live", "offline", "list", "watch listed", "refused"]);
});

test("a stream whose bookmarks stop is given up and resumed", async (t) => {
  const log = await follow(t, [{ cursor: "1" }, "silence"]);
  assert.deepEqual(log, ["list", "watch listed", "live", "offline", "watch 1", "refused"]);
});
