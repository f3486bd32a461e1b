import { type Job, type Message, run } from "albumd";

async function think(history: Message[], text: string, photos: Uint8Array[]): Promise<string> {
  return `You said: ${text} (photos: ${photos.length}, earlier messages: ${history.length})`;
}

async function answer(job: Job): Promise<void> {
  const history = await job.history(20);
  const photos = await Promise.all(job.files.filter((file) => file.ready).map((file) => file.read()));
  await job.reply(await think(history, job.text, photos));
}

await run(answer, { typing: true });
