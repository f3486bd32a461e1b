import assert from "node:assert/strict";
import { JobState } from "../src/gen/albumd/v1/queue_service_pb";
import { SendResult } from "../src/gen/albumd/v1/work_service_pb";
import { scenario, timelineOf } from "./support/scenario";
import { eventuallyEqual, until } from "./support/until";
import { received } from "./support/webhooks";

scenario("a message shows its job until it is answered", async ({ albumd, page, open }) => {
  await albumd.send(received({ text: "How much?" }));
  await open();
  const card = page.getByRole("article", { name: "Message" });
  await card.getByText("For a free worker.").waitFor();
  const { leaseId } = await albumd.claimJob();
  await card.getByText("Being worked on").waitFor();

  await albumd.worker.beginSend({ leaseId });
  await albumd.worker.endSend({ leaseId, result: SendResult.SENT, note: "<b>40</b> euros" });
  await card.getByText("Answered", { exact: true }).waitFor();
  await card.getByText("<b>40</b> euros").waitFor();
});

scenario(
  "a late photo says that the bot did not get it, and is handed on",
  async ({ albumd, page, open, photo }) => {
    await albumd.send(photo("lamp", 1));
    await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId });
    await albumd.send(photo("lamp", 2));
    await open();
    await page.getByRole("link", { name: "Details" }).click();
    const late = page.getByRole("complementary").locator(".chapter", { hasText: "lamp 2" });

    await late.getByText("The bot did not get this.").waitFor();
    await late.getByRole("button", { name: "Hand it to bot" }).click();
    await late.getByText("Waiting", { exact: true }).waitFor();
    assert.deepEqual(
      (await albumd.claimJob()).messages.map(({ text }) => text),
      ["lamp 2"],
    );
  },
);

scenario("a late photo is handed on from its card", async ({ albumd, page, open, photo }) => {
  await albumd.send(photo("lamp", 1, 1));
  await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId });
  await albumd.send(photo("lamp", 2));
  await open();
  const card = page.getByRole("article");
  await card.getByText("1 late message").waitFor();
  await card.getByRole("button", { name: "Hand it to bot" }).click();
  assert.equal((await albumd.claimJob()).messages[0]?.text, "lamp 2");
  await card.getByText("Being worked on").waitFor();
});

scenario("each card says what its job waits for, how it ended, or why there is none", async (stage) => {
  const { albumd, files, page } = stage;
  await albumd.reconfigure((text) => `${text}on_lease_expiry = "review"`);
  await albumd.send(received({ text: "dies" }), received({ text: "is dropped" }));
  await albumd.failNextJob("<i>no model</i>");
  await albumd.claimJob({ nanos: 1000 });
  const never = new Promise<Buffer>(() => {});
  await albumd.send(
    received({ text: "has a file", file: files.photo(never) }),
    received({ text: "our reply", isReply: true }),
  );
  await stage.open();

  for (const [text, words] of [
    ["dies", "<i>no model</i>"],
    ["is dropped", "In review"],
    ["has a file", "For its files, or for content that has yet to come."],
    ["our reply", "The account itself sent it."],
  ] as const) {
    await page.getByRole("article").filter({ hasText: text }).getByText(words).waitFor();
  }
});

scenario("a turn reads as one unit with one answer", async ({ albumd, page, open, photo }) => {
  await albumd.reconfigure((text) => `${text}ordered = true\nturn_gap = "1ms"`);
  await albumd.send(photo("sofa", 1, 1), received({ text: "How much?" }));
  await until(
    "both have jobs",
    async () => (await albumd.queues.findJobs({ state: JobState.WAITING })).jobs[1],
  );
  const { leaseId } = await albumd.claimJob();
  await albumd.worker.beginSend({ leaseId });
  await albumd.worker.endSend({ leaseId, result: SendResult.SENT, note: "400 euros" });
  await open();

  const [question, album] = [page.locator("[data-joins-below]"), page.locator("[data-joins-above]")];
  await question.getByText("part 2 of 2 of one turn").waitFor();
  await album.getByText("part 1 of 2 of one turn").waitFor();
  assert.equal(await page.getByText("400 euros").count(), 1);
  const [upper, lower] = [await question.boundingBox(), await album.boundingBox()];
  assert.ok(upper && lower && Math.abs(upper.y + upper.height - lower.y) <= 1, "there is a gap between them");
});

scenario("threads are told apart, and one can be shown alone", async ({ albumd, page, open }) => {
  await albumd.sendToTopic(1, 5, "About frames");
  await albumd.sendToTopic(2, 9, "About paper");
  await open();
  await page.getByRole("article").filter({ hasText: "About paper" }).getByText("Thread 9").waitFor();
  await page.getByRole("link", { name: "Thread 5" }).click();
  await eventuallyEqual(() => timelineOf(page), [["About frames"]]);
  await page.getByRole("link", { name: "Show everything" }).click();
  await eventuallyEqual(() => timelineOf(page), [["About paper"], ["About frames"]]);
});

scenario("a failed file is retried from its card", async ({ albumd, files, page, picture, open }) => {
  await albumd.send(received({ text: "receipt", file: files.expiredPhoto() }));
  await open();
  await page.getByText("The link had expired").waitFor();
  files.revive(picture);
  await page.getByRole("button", { name: "Retry download" }).click();
  await page.getByRole("button", { name: "View receipt" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Retry download" }).count(), 0);
});
