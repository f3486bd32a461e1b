// The bot of the benchmark `replies`. Its arguments are the way in which it answers, and its Bot API URL.

import { type Job, run } from "albumd";
import { replyTarget } from "albumd/telegram";

const [way, api] = process.argv.slice(2);
const text = "Until six";

async function sendMessage(job: Job) {
  const body = JSON.stringify({ ...replyTarget(job), text });
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${api}/sendMessage`, { method: "POST", headers, body });
  if (!response.ok) throw new Error(`Telegram answered ${response.status}`);
  await response.json();
}

await run(async (job) => {
  if (way === "reply") await job.reply(text);
  else await job.sending(() => sendMessage(job), { note: text });
});
