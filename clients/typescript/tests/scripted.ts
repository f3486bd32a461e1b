// A client that tests/it/clients drives. It posts each step to a server that can hold it there.
// The answer to a step says what to do next. scripted.py in the Python package does the same.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import {
  Client,
  CursorExpired,
  FileNotReady,
  type Job,
  JobFailed,
  LeaseLost,
  type MessageFile,
  NotSent,
  type ReplyOptions,
  run,
  TurnStale,
} from "albumd";
import { localFile } from "albumd/node";
import { replyTarget } from "albumd/telegram";
import { AlbumService } from "albumd/v1";
import { Webhook } from "standardwebhooks";

const { ALBUMD_URL = "", ALBUMD_TOKEN = "", FILE_URL = "", STEPS_URL } = process.env;
const { CANCEL_STALE, CURSOR, GRACE, KEEP_STALE, LEASE, TYPING } = process.env;
const albumd = new Client(ALBUMD_URL, ALBUMD_TOKEN, { workspace: process.env.WORKSPACE });

async function step(name: string, facts: unknown): Promise<string> {
  return (await fetch(`${STEPS_URL}/${name}`, { method: "POST", body: JSON.stringify(facts) })).text();
}

async function digest(file: MessageFile): Promise<string> {
  try {
    return createHash("sha256")
      .update(await file.read())
      .digest("hex");
  } catch (error) {
    if (error instanceof FileNotReady) return `${error.state} ${error.reason}`;
    throw error;
  }
}

class Timeout extends Error {}

async function reportReads(job: Job): Promise<void> {
  const outcomes = await Promise.allSettled([job.history(), ...job.files.map((file) => file.read())]);
  const errors = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? outcome.reason.name : []));
  await step("read", { errors });
}

async function answer(job: Job): Promise<void> {
  const messages = job.messages.map((message) => message.providerMessageId);
  const facts = { attempt: job.attempt, messages, thread: job.threadId };
  const order = await step("work", { ...facts, files: await Promise.all(job.files.map(digest)) });
  if (order === "raise")
    throw new Error("cannot reach https://name:url-secret@example.com/bot-url-secret/send");
  if (order === "give up") throw new JobFailed("hopeless", { giveUp: true });
  if (order === "return") return;
  if (order === "read") return reportReads(job);
  if (order === "await loss") {
    if (!job.signal.aborted) await once(job.signal, "abort");
    await step("lost", facts);
    return;
  }
  if (order === "send twice") {
    const refused = () => step("refusal", facts).then(() => Promise.reject(new NotSent("too many requests")));
    await job.sending(refused).catch(() => {});
  }
  const send = async () => {
    const result = await step("send", facts);
    if (result === "not sent") throw new NotSent("too many requests", { retryAfter: 0 });
    if (result === "time out") throw new Timeout("no answer");
  };
  try {
    await job.sending(send, { note: "the reply \ud83d" });
  } catch (error) {
    if (error instanceof LeaseLost) await step("lost", facts);
    else if (!(error instanceof Timeout)) throw error;
  }
  if ((await step("after", facts)) === "read") await reportReads(job);
}

async function follow(job: Job): Promise<void> {
  const messages = job.messages.map((message) => message.providerMessageId);
  const history = (await job.history(2)).map((message) => message.providerMessageId);
  const facts = { turn: job.turnId, messages, history };
  const order = await step("work", facts);
  if (order === "await staleness") return void (await once(job.stale, "abort"));
  if (order === "skip") return job.skip("only thanks");
  if (order === "hand over") await job.pause(3600);
  const send = async () => {
    if ((await step("send", facts)) === "not sent") throw new NotSent("too many requests", { retryAfter: 0 });
  };
  try {
    await job.sending(send, { onlyIfCurrent: true });
  } catch (error) {
    if (!(error instanceof TurnStale)) throw error;
    await step("refused", facts);
  }
}

async function converse(job: Job): Promise<void> {
  const facts = { attempt: job.attempt, messages: job.messages.map((message) => message.providerMessageId) };
  const text = "the reply \ud83d";
  let options: ReplyOptions = {};
  const order = await step("work", facts);
  if (order === "everything") {
    await writeFile("menu.txt", "from a path");
    const named = new File(["with a name"], "note.txt");
    const files = [Buffer.from("plain"), named, await localFile("menu.txt"), FILE_URL, ...job.files];
    options = { files, quote: job.messages[0], providerJson: { menu: [1] } };
  }
  if (order === "bytes") options = { files: [new Uint8Array(5 << 20)] };
  if (order === "link") options = { files: [new URL(FILE_URL)] };
  if (order === "misaddress" || order === "mend") options = { providerJson: { conversation_id: "another" } };
  if (order === "insist") options = { evenIfStale: true };
  if (order === "pause before") await job.pause(3600);
  if (order === "forget to await") return void job.reply(text);
  try {
    await job.reply(text, options);
  } catch (error) {
    // Python cancels the handler in this case.
    if (!KEEP_STALE && error instanceof TurnStale) throw error;
    await step("refused", { error: (error as Error).name });
    if (order !== "mend") throw error;
    await job.reply("mended");
  }
  const next = await step("after", facts);
  if (next === "pause") await job.pause(3600);
  if (next === "again") await job.reply("a second reply");
  await step("end", { lost: job.signal.aborted });
}

async function serve(job: Job): Promise<void> {
  const history = (await job.history(2)).map((message) => message.providerMessageId);
  // Unlike `read`, a stream needs the token.
  const streamed = async (file: MessageFile) => {
    const whole = createHash("sha256");
    for await (const chunk of file.stream()) whole.update(chunk);
    return whole.digest("hex");
  };
  await step("work", {
    workspace: job.workspace,
    history,
    files: await Promise.all(job.files.map(streamed)),
  });
  await job.pause(3600);
}

async function operate(): Promise<void> {
  const { workspaces } = await albumd.admin.listWorkspaces({});
  await step("listed", { names: workspaces.map(({ name }) => name) });
  await stream();
}

async function watch(): Promise<void> {
  try {
    for await (const { changes } of albumd.watch({ cursor: CURSOR })) {
      const seen = changes.map(({ subject }) =>
        subject.case === "message" ? subject.value.providerMessageId : "",
      );
      await step("changes", { seen });
    }
  } catch (error) {
    if (!(error instanceof CursorExpired)) throw error;
    await step("expired", {});
  }
}

async function stream(): Promise<void> {
  const { messages } = await albumd.albums.listMessages({});
  const whole = createHash("sha256");
  let chunks = 0;
  for await (const chunk of albumd.files(messages[0])[0].stream()) {
    whole.update(chunk);
    if (chunks++ === 0) await step("streaming", {});
  }
  await step("streamed", { digest: whole.digest("hex") });
}

/** Reads one file again and again. */
async function read(): Promise<void> {
  const { messages } = await albumd.albums.listMessages({});
  const [file] = albumd.files(messages[0]);
  while ((await step("read", await digest(file))) !== "stop");
}

/** Makes a call that is bound to fail, again and again, in the way that each step orders. */
async function fail(): Promise<void> {
  for (let order = ""; order !== "stop"; ) {
    const options = {
      timeoutMs: order === "time out" ? 100 : 600_000,
      signal: order === "cancel" ? AbortSignal.timeout(100) : undefined,
    };
    const error = await albumd.albums
      .listMessages({ pageSize: -1 }, options)
      .then(ConnectError.from, ConnectError.from);
    const details = error.details.map((detail) => "type" in detail && detail.type);
    order = await step("failed", [Code[error.code], ...details]);
  }
}

/** Makes calls with Connect's own client, in both of its encodings. */
async function connect(): Promise<void> {
  for (const useBinaryFormat of [false, true]) {
    const transport = createConnectTransport({ baseUrl: `http://${ALBUMD_URL}`, useBinaryFormat });
    const albums = createClient(AlbumService, transport);
    const options = { headers: { authorization: `Bearer ${ALBUMD_TOKEN}` }, timeoutMs: 60_000 };
    const { messages } = await albums.listMessages({ pageSize: 1 }, options);
    const { code, details } = await albums
      .listMessages({ pageSize: -1 }, options)
      .then(ConnectError.from, ConnectError.from);
    await step("connected", {
      text: messages[0].text,
      code,
      details: details.map((detail) => "type" in detail && detail.type),
    });
  }
}

async function verify([body, secret, ...headers]: string[]): Promise<void> {
  const pairs = headers.flatMap((name, at) => (at % 2 === 0 ? [[name, headers[at + 1]]] : []));
  await step("verified", new Webhook(secret).verify(body, Object.fromEntries(pairs)));
}

const [task, ...rest] = process.argv.slice(2);
if (task === "work")
  await albumd.work(answer, { concurrency: 2, lease: Number(LEASE), grace: Number(GRACE) });
if (task === "follow") await albumd.work(follow, { cancelStale: Boolean(CANCEL_STALE) });
if (task === "converse") {
  await run(converse, {
    typing: Boolean(TYPING),
    lease: Number(LEASE),
    ...(KEEP_STALE && { cancelStale: false }),
  });
}
if (task === "target") await albumd.work((job) => step("target", replyTarget(job)));
if (task === "serve") await run(serve);
if (task === "operate") await operate();
if (task === "watch") await watch();
if (task === "stream") await stream();
if (task === "read") await read();
if (task === "fail") await fail();
if (task === "connect") await connect();
if (task === "verify") await verify(rest);
// A handler that was given up may still be waiting at a step.
if (task === "work") process.exit(0);
