import { Client, type Job, NotSent } from "albumd";
import { replyTarget } from "albumd/telegram";
import { Api, GrammyError } from "grammy";

const { ALBUMD_ADDRESS = "127.0.0.1:50051", ALBUMD_TOKEN = "", BOT_TOKEN = "" } = process.env;
const bot = new Api(BOT_TOKEN, { apiRoot: process.env.BOT_API_URL });

async function answer(job: Job): Promise<void> {
  const target = replyTarget(job);
  const files = await Promise.all(job.files.filter((file) => file.ready).map((file) => file.read()));
  const text = `Messages: ${job.messages.length}. Files: ${files.length}.`;
  const reply = () => bot.raw.sendMessage({ text, ...target }).catch(retryIfFlooded);
  await job.sending(reply, { note: text });
}

function retryIfFlooded(error: unknown): never {
  if (error instanceof GrammyError && error.error_code === 429) {
    throw new NotSent(error.description, { retryAfter: error.parameters.retry_after });
  }
  throw error;
}

await new Client(ALBUMD_ADDRESS, ALBUMD_TOKEN).work(answer, { cancelStale: true });
