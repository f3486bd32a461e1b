// The peer of the benchmark `turns`: a Telegram bot on Fastify, PostgreSQL and graphile-worker, with no albumd.
// It stores each update before it acknowledges it, keeps the photos, and answers once a chat has been silent for a second.
import { timingSafeEqual } from "node:crypto";
import { open, readFile, writeFile } from "node:fs/promises";
import fastify from "fastify";
import { Logger, run } from "graphile-worker";
import pg from "pg";

/** @typedef {{ chat: { id: number }, text?: string, photo?: { file_id: string }[] }} Message */
/** @typedef {{ workspace: string, chat: number }} Chat */

const { PORT, DATABASE_URL, SECRET = "", API_URL, BOT_TOKEN } = process.env;
const CONCURRENCY = 100;

const database = new pg.Pool({ connectionString: DATABASE_URL, application_name: "albumd peer", idleTimeoutMillis: 0 });
await database.query(`
  CREATE TABLE updates (
    workspace text, id bigint, chat bigint NOT NULL, message jsonb NOT NULL, is_answered boolean NOT NULL DEFAULT false,
    PRIMARY KEY (workspace, id)
  );
  CREATE INDEX ON updates (workspace, chat) WHERE NOT is_answered;
`);
const folder = await open(".");

/**
 * @param {string} url
 * @param {object} [json]
 */
async function request(url, json) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(json) };
  const response = await fetch(url, json && post);
  if (!response.ok) throw new Error(`Telegram answered ${response.status}`);
  return response;
}

/**
 * Returns the name of the file, which is on the disk by then.
 * @param {string} api
 * @param {string} fileId
 */
async function keep(api, fileId) {
  const found = await request(`${api}/bot${BOT_TOKEN}/getFile`, { file_id: fileId });
  const { result } = /** @type {{ result: { file_path: string } }} */ (await found.json());
  const photo = await request(`${api}/file/bot${BOT_TOKEN}/${result.file_path}`);
  const name = `${encodeURIComponent(fileId)}.jpg`;
  await writeFile(name, Buffer.from(await photo.arrayBuffer()), { flush: true });
  return name;
}

/** @param {Chat} chat */
async function answer({ workspace, chat }) {
  /** @type {pg.QueryResult<{ id: string, message: Message }>} */
  const { rows } = await database.query({
    name: "waiting",
    text: "SELECT id, message FROM updates WHERE workspace = $1 AND chat = $2 AND NOT is_answered ORDER BY id",
    values: [workspace, chat],
  });
  if (rows.length === 0) return;
  const api = `${API_URL}/${workspace}/bot`;
  const largest = rows.flatMap(({ message }) => message.photo?.slice(-1) ?? []);
  const names = await Promise.all(largest.map((photo) => keep(api, photo.file_id)));
  await folder.sync();
  const photos = await Promise.all(names.map((name) => readFile(name)));
  const question = rows.flatMap(({ message }) => message.text ?? []).join("\n");
  const text = `${question}: ${photos.reduce((sum, photo) => sum + photo.length, 0)}`;
  await (await request(`${api}/bot${BOT_TOKEN}/sendMessage`, { chat_id: chat, text })).json();
  await database.query({
    name: "answered",
    text: "UPDATE updates SET is_answered = true WHERE workspace = $1 AND id = ANY ($2)",
    values: [workspace, rows.map((row) => row.id)],
  });
}

/** The latest answer of each chat that has one under way. The chat's next job waits for it. */
const answering = /** @type {Map<string, Promise<void>>} */ (new Map());

/** @param {unknown} payload */
async function answerInOrder(payload) {
  const key = JSON.stringify(payload);
  const next = () => answer(/** @type {Chat} */ (payload));
  const own = (answering.get(key) ?? Promise.resolve()).then(next, next);
  answering.set(key, own);
  await own.finally(() => answering.get(key) === own && answering.delete(key));
}

await run({
  pgPool: database,
  concurrency: CONCURRENCY,
  taskList: { answerInOrder },
  parsedCronItems: [],
  logger: new Logger(() => (level, message) => level === "error" && console.error(message)),
  // These have the library fetch and finish jobs in batches, which is the least that it can cost.
  preset: {
    worker: {
      pollInterval: 200,
      localQueue: { size: CONCURRENCY + 1, refetchDelay: { durationMs: 100, threshold: CONCURRENCY } },
      completeJobBatchDelay: 50,
      failJobBatchDelay: 50,
    },
  },
});

// A job with the same key replaces the one that waits, so each new update puts its chat's answer off.
const STORE = `
  WITH added AS (INSERT INTO updates VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING workspace, chat)
  SELECT (graphile_worker.add_job(
    'answerInOrder', to_json(added), job_key => to_json(added)::text, run_at => now() + '1 second'
  )).id FROM added`;

const app = fastify();
app.addContentTypeParser("*", { parseAs: "string" }, app.getDefaultJsonParser("error", "error"));
app.get("/readyz", (_request, reply) => reply.send());
app.post("/webhooks/:workspace/bot", async ({ body, headers, params }, reply) => {
  const given = Buffer.from(String(headers["x-telegram-bot-api-secret-token"]));
  if (given.length !== SECRET.length || !timingSafeEqual(given, Buffer.from(SECRET))) return reply.code(401).send();
  const { workspace } = /** @type {{ workspace: string }} */ (params);
  const { update_id, message } = /** @type {{ update_id: number, message: Message }} */ (body);
  await database.query({ name: "store", text: STORE, values: [workspace, update_id, message.chat.id, message] });
  return reply.send();
});
await app.listen({ host: "127.0.0.1", port: Number(PORT) });
