// What albumd is measured against: Fastify, and one PostgreSQL transaction for each webhook. It only stores.
import { createHmac, timingSafeEqual } from "node:crypto";
import fastify from "fastify";
import pg from "pg";

const { PORT, DATABASE_URL, SECRET = "" } = process.env;
const database = new pg.Pool({ connectionString: DATABASE_URL });
await database.query(`
  CREATE TABLE deliveries (event_id text PRIMARY KEY, body bytea NOT NULL);
  CREATE TABLE messages (identity text PRIMARY KEY, album text, place integer, size integer, caption text);
  CREATE INDEX ON messages (album);
  CREATE TABLE outbox (position bigserial PRIMARY KEY, message text NOT NULL);
`);

/**
 * @param {Buffer} body
 * @param {string} signedAt
 * @param {string} signature
 */
function isSigned(body, signedAt, signature) {
  const expected = createHmac("sha256", SECRET).update(signedAt).update(".").update(body).digest();
  const given = Buffer.from(signature, "hex");
  const age = Date.now() - Date.parse(signedAt);
  return Math.abs(age) <= 5 * 60_000 && given.length === expected.length && timingSafeEqual(given, expected);
}

/** @param {Buffer} body */
async function store(body) {
  const event = JSON.parse(body.toString());
  const { id, album, text } = event.data.message;
  const scope = [event.provider, event.account_id, event.data.conversation.id];
  const identity = JSON.stringify([...scope, id]);
  const client = await database.connect();
  try {
    await client.query("BEGIN");
    const added = await client.query("INSERT INTO deliveries VALUES ($1, $2) ON CONFLICT DO NOTHING", [event.id, body]);
    if (added.rowCount === 1) {
      const row = [identity, JSON.stringify([...scope, album.id]), album.index, album.total, text];
      await client.query("INSERT INTO messages VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING", row);
      await client.query("INSERT INTO outbox (message) VALUES ($1)", [identity]);
    }
    await client.query("COMMIT");
    client.release();
  } catch (error) {
    client.release(true);
    throw error;
  }
}

const app = fastify();
app.addContentTypeParser("application/json", { parseAs: "buffer" }, (_request, body, done) => done(null, body));
app.get("/readyz", (_request, reply) => reply.send());
app.post("/webhooks/*", async ({ body, headers }, reply) => {
  const [signedAt, signature] = [headers["x-device-timestamp"], headers["x-device-signature"]];
  if (!Buffer.isBuffer(body) || !isSigned(body, String(signedAt), String(signature))) {
    return reply.code(401).send();
  }
  await store(body);
  return reply.send();
});
await app.listen({ host: "127.0.0.1", port: Number(PORT) });
