// The tests of `albumd/testing`, and through it of the rules that need no server.
import { deepEqual, equal, rejects } from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { FileNotReady, type Job, NotSent, type ReplyOptions } from "albumd";
import { localFile } from "albumd/node";
import { fakeJob } from "albumd/testing";
import { Author, MediaState } from "albumd/v1";

const THIS_FILE = fileURLToPath(import.meta.url);
const ANSWERS = [
  (job: Job) => job.reply("yes"),
  (job: Job) => job.sending(async () => {}, { note: "ordered" }),
  (job: Job) => job.skip("only thanks"),
];

test("a handler reads what it was given", async () => {
  const files = [Uint8Array.of(1, 2), Uint8Array.of()];
  const job = fakeJob({ text: "how much?", files, history: ["a", "b", { text: "c", author: Author.BOT }] });
  equal(job.text, "how much?");
  equal(fakeJob({ workspace: "shop" }).workspace, "shop");
  deepEqual(await Promise.all(job.files.map((file) => file.read())), files);
  const history = (await job.history(2)).flatMap(({ text, author }) => [text, author]);
  deepEqual(history, ["b", Author.CUSTOMER, "c", Author.BOT]);
});

test("what a handler does is recorded, and no timer is left", async () => {
  const job = fakeJob({ files: [Uint8Array.of(1)] });
  job.typing();
  equal(job.stale.aborted, false);
  await job.pause(60);
  const files = [Uint8Array.of(2), "https://example.com/a.png", ...job.files, await localFile(THIS_FILE)];
  await job.reply("yes", { files, quote: job.messages[0], providerJson: { a: "é" } });
  await job.pause(0);

  const [reply] = job.replies;
  deepEqual([reply.text, reply.quoteMessageId, reply.providerJson], ["yes", "message", '{"a":"é"}']);
  const contents = reply.files.slice(0, 3).map(({ content }) => content.value);
  deepEqual(contents, [Uint8Array.of(2), "https://example.com/a.png", "file-0"]);
  equal(reply.files[3].fileName, basename(THIS_FILE));
  deepEqual([job.showedTyping, job.pauses], [true, [60, 0]]);
  equal(process.getActiveResourcesInfo().includes("Timeout"), false);
});

test("a job has one answer", async () => {
  for (const [at, first] of ANSWERS.entries()) {
    const job = fakeJob({ text: "hello" });
    await first(job);
    for (const second of ANSWERS) await rejects(second(job), /a job has one reply/);
    const expected = ["yes", "ordered", "only thanks"].map((words, each) => (each === at ? [words] : []));
    deepEqual([job.replies.map(({ text }) => text), job.sends, job.skips], expected);
  }
});

test("a reply may follow an act that did not happen", async () => {
  const job = fakeJob({ text: "hello" });
  const refused = async () => {
    await rejects(job.reply("inside"), /a job has one reply/);
    throw new NotSent("the lab is closed");
  };
  await rejects(job.sending(refused), NotSent);
  await job.reply("sorry");
  deepEqual([job.replies.length, job.sends], [1, []]);
});

test("a reply past a limit is refused, and one at the limits is taken", async () => {
  const job = fakeJob({ text: "hello" });
  const refusals: [RegExp, string, ReplyOptions][] = [
    [/a text or a file/, " \n", {}],
    [/64 KiB/, `${"é".repeat(32 << 10)}!`, {}],
    [/64 KiB/, "yes", { providerJson: { a: "b".repeat(64 << 10) } }],
    [/10 files/, "", { files: Array(11).fill(Uint8Array.of(1)) }],
    [/empty file/, "", { files: [new Blob()] }],
    [/32 MiB/, "", { files: [new Uint8Array(32 << 20), new Blob(["a"])] }],
    [/localFile/, "", { files: [THIS_FILE] }],
    [/localFile/, "", { files: [new URL(import.meta.url)] }],
  ];
  for (const [message, text, options] of refusals) {
    await rejects(job.reply(text, options), { name: "InvalidReply", message });
  }
  await rejects(job.reply(null as never), TypeError);
  await rejects(job.reply("", { files: [{ path: THIS_FILE } as never] }), TypeError);
  const files = [...Array(9).fill(new Uint8Array(3 << 20)), new Uint8Array(5 << 20)];
  await job.reply("é".repeat(32 << 10), { files });
  equal(job.replies.length, 1);
});

test("a file that is not ready is neither read nor sent", async () => {
  const job = fakeJob({ files: [Uint8Array.of(1)] });
  job.files[0].attachment.state = MediaState.FAILED;
  await rejects(job.files[0].read(), FileNotReady);
  await rejects(job.reply("", { files: job.files }), FileNotReady);
});

test("a stale turn takes only a reply that insists", async () => {
  for (const answer of ANSWERS.slice(0, 2)) {
    const job = fakeJob({ text: "hello" });
    job.makeStale();
    await rejects(answer(job), { name: "TurnStale", message: /CUSTOMER_WROTE/ });
    deepEqual([job.replies, job.sends, job.signal.aborted], [[], [], true]);
  }
  const job = fakeJob({ text: "hello" });
  job.makeStale();
  await job.reply("yes", { evenIfStale: true });
  deepEqual([job.replies.length, job.stale.aborted], [1, true]);
});
