// The bot of the benchmark `turns`. Its argument is the way in which it answers.

import { type Job, run } from "albumd";
import { replyTarget } from "albumd/telegram";

const [way] = process.argv.slice(2);
const { API_URL, BOT_TOKEN } = process.env;

async function sendMessage(job: Job, text: string) {
  const url = `${API_URL}/${job.workspace}/bot/bot${BOT_TOKEN}/sendMessage`;
  const body = JSON.stringify({ ...replyTarget(job), text });
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body });
  if (!response.ok) throw new Error(`Telegram answered ${response.status}`);
  await response.json();
}

await run(async (job) => {
  const photos = await Promise.all(job.files.map((file) => file.read()));
  const text = `${job.text}: ${photos.reduce((sum, photo) => sum + photo.length, 0)}`;
  if (way === "reply") await job.reply(text);
  else await job.sending(() => sendMessage(job, text), { note: text });
});
