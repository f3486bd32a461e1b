import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { JobState } from "../src/gen/albumd/v1/queue_service_pb";
import { SendResult } from "../src/gen/albumd/v1/work_service_pb";
import { answerNextJob, focusLabel, openChat, rowsOf, scenario, timelineOf } from "./support/scenario";
import { eventuallyEqual, until } from "./support/until";
import { deleted, received } from "./support/webhooks";

const withTurns = (configuration: string) => `${configuration}ordered = true\nturn_gap = "1ms"`;

/** The states that each row of the timeline tells. */
function statesOf(page: Page): Promise<(string | null)[][]> {
  return rowsOf(page).evaluateAll((rows) =>
    rows.map((row) => [...row.querySelectorAll(".turn .chip")].map((chip) => chip.textContent)),
  );
}

scenario("a message shows its job until it is answered", async ({ albumd, page, open }) => {
  await albumd.send(received({ text: "How much?" }));
  await open();
  const card = page.getByRole("article", { name: "Message" });
  await card.getByText("For a free worker.").waitFor();
  const { leaseId } = await albumd.claimJob();
  await card.getByText("Being answered").waitFor();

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

scenario("a late photo is marked, and Enter hands it on and keeps the focus", async (stage) => {
  const { albumd, page, photo } = stage;
  await albumd.send(photo("lamp", 1));
  await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId });
  await albumd.send(photo("lamp", 2));
  await stage.open();
  const row = rowsOf(page);
  await row.getByText("1 late message").waitFor();
  assert.deepEqual(await row.locator(".marks").allTextContents(), ["", "Late"]);
  await row.getByRole("button", { name: "Hand it to bot" }).press("Enter");
  assert.equal((await albumd.claimJob()).messages[0]?.text, "lamp 2");
  await row.getByText("Being answered").waitFor();
  assert.equal(await focusLabel(page), "Album, 2 items from Customer 1042");
});

scenario("two late photos that go out as one turn show its answer beside the first", async (stage) => {
  const { albumd, page, photo } = stage;
  await albumd.reconfigure(withTurns);
  await albumd.send(photo("lamp", 1));
  await answerNextJob(albumd, "A fine lamp");
  for (const index of [2, 3]) {
    await albumd.send(photo("lamp", index));
    await until("it is decided", async () => (await albumd.queues.findReviews({})).reviews[index - 2]);
  }
  await stage.open();
  await page.getByRole("button", { name: "Hand it to bot" }).click();
  await eventuallyEqual(() => statesOf(page), [["Answered", "Waiting"]]);
  assert.equal((await answerNextJob(albumd, "Two more lamps")).restOfTurn.length, 1);

  await eventuallyEqual(
    () => page.locator(".answer > p").allTextContents(),
    ["A fine lamp", "Two more lamps"],
  );
  await page.locator(".answer").last().getByText("2 late messages").waitFor();
});

scenario("each message says what its job waits for, how it ended, or why there is none", async (stage) => {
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
    ["our reply", "Bot or staff"],
  ] as const) {
    await page.getByRole("article").filter({ hasText: text }).getByText(words).waitFor();
  }
});

scenario("a turn's state shows once, from waiting to stale, taken up again and skipped", async (stage) => {
  const { albumd, page, photo } = stage;
  await albumd.reconfigure(withTurns);
  await albumd.send(photo("sofa", 1, 1), received({ text: "How much?" }));
  await stage.open();
  await eventuallyEqual(() => statesOf(page), [[], ["Waiting"]]);
  await page.getByText("For a free worker.").waitFor();
  const { leaseId } = await albumd.claimJob();
  await eventuallyEqual(() => statesOf(page), [[], ["Being answered"]]);

  await albumd.send(received({ text: "Never mind" }));
  await albumd.worker.extendLease({ leaseId, wait: { seconds: 15n } });
  await albumd.worker.returnJob({ leaseId });
  await page.getByText("It went stale when the customer wrote again, and will be taken up again.").waitFor();
  assert.deepEqual(await statesOf(page), [[], [], ["Waiting"]]);
  await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId, note: "Nothing was asked." });
  await page.getByText(/Nothing was asked\. It went stale .* was taken up again/).waitFor();
  await eventuallyEqual(() => statesOf(page), [[], [], ["Skipped"]]);

  await albumd.send(received({ id: "slip", text: "Wrong chat" }));
  await rowsOf(page, "Wrong chat").getByText("Waiting").waitFor();
  await albumd.send(deleted("slip"));
  await rowsOf(page, "Deleted message").getByText("The customer deleted it.").waitFor();
});

scenario("two customers who write alternately each have one answer in All activity", async (stage) => {
  const { albumd, page } = stage;
  await albumd.reconfigure(withTurns);
  for (const n of [1, 2, 3]) {
    await albumd.send(...["Ana", "Ben"].map((from) => received({ from, text: `${from} ${n}` })));
  }
  await until(
    "all have jobs",
    async () => (await albumd.queues.findJobs({ state: JobState.WAITING })).jobs[5],
  );
  await answerNextJob(albumd, "For Ana");
  await answerNextJob(albumd, "For Ben");
  await stage.open();

  await eventuallyEqual(() => statesOf(page), [[], [], [], [], ["Answered"], ["Answered"]]);
  const words = () => page.locator(".bubble > p").allTextContents();
  assert.deepEqual((await words()).slice(4), ["Ana 3", "For Ana", "Ben 3", "For Ben"]);

  // The provider reports the worker's send, which must not make two of it.
  await openChat(page, "Ana");
  await albumd.send(received({ from: "Ana", isReply: true, text: "For Ana" }));
  await eventuallyEqual(() => statesOf(page), [[], [], ["Answered"], []]);
  await eventuallyEqual(words, ["Ana 1", "Ana 2", "Ana 3", "For Ana"]);
});

scenario("threads are told apart, and one can be shown alone", async ({ albumd, page, open }) => {
  await albumd.sendToTopic(1, 5, "About frames");
  await albumd.sendToTopic(2, 9, "About paper");
  await open();
  await page.getByRole("article").filter({ hasText: "About paper" }).getByText("Thread 9").waitFor();
  await page.getByRole("link", { name: "Thread 5" }).click();
  await eventuallyEqual(() => timelineOf(page), [["About frames"]]);
  await page.getByRole("link", { name: "Show everything" }).click();
  await eventuallyEqual(() => timelineOf(page), [["About frames"], ["About paper"]]);
});

scenario("a retry says that a dead link failed again, and keeps the focus", async (stage) => {
  const { albumd, files, page } = stage;
  await albumd.send(received({ text: "receipt", file: files.expiredPhoto() }));
  await stage.open();
  await page.getByText("The link had expired").waitFor();
  const retry = page.getByRole("button", { name: "Retry download" });
  await retry.press("Enter");
  await page.getByText(/Tried again at .*, and it failed/).waitFor();
  assert.equal(await retry.and(page.locator(":focus")).count(), 1);

  files.revive(stage.picture);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "View receipt" }).waitFor();
  await retry.waitFor({ state: "hidden" });
  assert.equal(await focusLabel(page), "Message from Customer 1042");
});
