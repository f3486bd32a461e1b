import assert from "node:assert/strict";
import { JobAction, JobState, ReviewAction, SendResult } from "albumd/v1";
import type { Page } from "playwright-core";
import { SECOND_CONSUMER } from "./support/deployment";
import { answerNextJob, type Stage, scenario } from "./support/scenario";
import { fromMaria, fromStaff, Providers, text } from "./support/sources";
import { eventuallyEqual, until } from "./support/until";
import { received } from "./support/webhooks";

const LOST_RACE = "Someone else dealt with this first, so your press changed nothing.";
const reviewIn = (page: Page, caption: string) => page.getByRole("article").filter({ hasText: caption });

/** Has an album processed, then sends one more child, which opens a review. */
async function sendLateChild({ albumd, photo }: Stage, albumId: string) {
  await albumd.send(photo(albumId, 1));
  await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId });
  await albumd.send(photo(albumId, 2));
}

scenario("one review is dismissed and another released", async (stage) => {
  const { albumd, page } = stage;
  await stage.open();
  await sendLateChild(stage, "chair");
  await sendLateChild(stage, "table");
  await page.getByRole("link", { name: "Review queue 2" }).click();
  const review = (caption: string) => reviewIn(page, caption);

  await review("chair 2").getByLabel("Note").fill("Same photo again");
  await review("chair 2").getByRole("button", { name: "Dismiss" }).click();
  await page.mouse.move(0, 0);
  await review("chair 2").waitFor({ state: "hidden" });
  await review("table 2").getByRole("button", { name: "Release to bot" }).click();
  await page.getByText("Nothing to review").waitFor();

  const { reviews } = await albumd.queues.findReviews({ resolved: true });
  assert.deepEqual(reviews.map(({ resolution }) => [resolution?.action, resolution?.note]).sort(), [
    [ReviewAction.DISMISS, "Same photo again"],
    [ReviewAction.RELEASE, ""],
  ]);
  assert.deepEqual(
    (await albumd.claimJob()).messages.map(({ text }) => text),
    ["table 2"],
  );
  await page.getByRole("button", { name: "Resolved" }).click();
  await review("chair 2").getByText("Same photo again").waitFor();
});

scenario("a dead job is requeued", async ({ albumd, page, open, photo }) => {
  await albumd.send(photo("stool", 1, 1));
  const job = await albumd.claimJob();
  await albumd.worker.failJob({ leaseId: job.leaseId, cause: "<b>model</b> timed out" });
  await open();
  await page.getByRole("link", { name: "Dead jobs 1" }).click();
  await page.getByText("<b>model</b> timed out").waitFor();
  await page.getByRole("button", { name: "Requeue" }).click();
  await page.getByText("No dead jobs").waitFor();
  assert.equal((await albumd.claimJob()).decision?.id, job.decision?.id);
});

scenario("a read-only token gets no buttons", async (stage) => {
  const { albumd, page } = stage;
  await sendLateChild(stage, "bench");
  await albumd.send(stage.photo("stool", 1, 1));
  await albumd.worker.failJob({ leaseId: (await albumd.claimJob()).leaseId });
  await stage.open({ workQueues: false });
  const buttons = page.getByRole("button", { name: /Dismiss|Release|Requeue|Hand it/ });

  await page.getByRole("link", { name: "Dead jobs 1" }).click();
  await page.getByRole("article", { name: "Dead job" }).waitFor();
  assert.equal(await buttons.count(), 0);
  await page.getByRole("link", { name: "Review queue 1" }).click();
  await reviewIn(page, "bench 2").getByRole("link", { name: "Details" }).click();
  await page.getByText("The bot did not get this.").waitFor();
  assert.equal(await buttons.count(), 0);
});

scenario("resolved reviews come in live, newest first", async (stage) => {
  const { albumd, page } = stage;
  await stage.open();
  await page.getByRole("link", { name: "Review queue" }).click();
  await page.getByRole("button", { name: "Resolved" }).click();
  for (const note of ["older", "newer"]) {
    await sendLateChild(stage, note);
    const { id } = await until("it opens", async () => (await albumd.queues.findReviews({})).reviews[0]);
    await albumd.queues.resolveReview({ id, action: ReviewAction.DISMISS, note });
    await page.getByRole("article").first().getByText(`Dismissed · ${note}`).waitFor();
  }
});

scenario("a double click resolves one review, and no card moves under the pointer", async (stage) => {
  const { albumd, page } = stage;
  await sendLateChild(stage, "first");
  await sendLateChild(stage, "second");
  await stage.open();
  await page.getByRole("link", { name: "Review queue 2" }).click();
  await eventuallyEqual(() => page.getByLabel("Note").count(), 2);
  const place = await reviewIn(page, "second 2").boundingBox();

  await reviewIn(page, "first 2").getByRole("button", { name: "Dismiss" }).dblclick({ delay: 150 });
  await reviewIn(page, "first 2").getByRole("status").getByText("Dismissed").waitFor();
  await page.mouse.down();
  await page.mouse.up();
  assert.deepEqual(await reviewIn(page, "second 2").boundingBox(), place);

  await page.mouse.move(0, 0);
  await reviewIn(page, "first 2").waitFor({ state: "hidden" });
  assert.equal((await albumd.queues.findReviews({})).reviews.length, 1);
});

scenario("whoever loses the race for a review sees what happened, and keeps their note", async (stage) => {
  const { albumd, page } = stage;
  await sendLateChild(stage, "desk");
  await stage.open();
  await page.getByRole("link", { name: "Review queue 1" }).click();
  await page.getByLabel("Note").fill("Mine");
  // The other window acts between this one's click and its call.
  await page.route("**/ResolveReviews", async (route) => {
    const [review] = (await albumd.queues.findReviews({})).reviews;
    await albumd.queues.resolveReview({ id: review?.id, action: ReviewAction.RELEASE, note: "Theirs" });
    await route.continue();
  });
  await page.getByRole("button", { name: "Dismiss" }).click();

  await eventuallyEqual(
    () => page.locator(".ending.warn p").allTextContents(),
    [LOST_RACE, "Released to bot · Theirs", "Your note was not saved, and is still below."],
  );
  assert.equal(await page.getByLabel("Note").inputValue(), "Mine");
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByText("Nothing to review").waitFor();
});

scenario("releasing a job that has finished needs a second press", async ({ albumd, page, open, photo }) => {
  await albumd.send(photo("flagged", 1, 1));
  await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId });
  await albumd.send(photo("flagged", 2, 1));
  await open();
  await page.getByRole("link", { name: "Review queue" }).click();
  const review = page.getByRole("article", { name: "Flagged album" });

  await review.getByRole("button", { name: "Release to bot" }).dblclick({ delay: 150 });
  await review.getByText("bot has finished this job").waitFor();
  assert.equal((await albumd.queues.findReviews({ resolved: true })).reviews.length, 0);
  await review.getByRole("button", { name: "Release anyway" }).click();
  assert.equal((await albumd.claimJob()).messages[0]?.text, "flagged 1");
});

scenario("Enter twice on Release does not pass the warning", async ({ albumd, page, open, photo }) => {
  await albumd.send(photo("flagged", 1, 1));
  await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId });
  await albumd.send(photo("flagged", 2, 1));
  await open();
  await page.getByRole("link", { name: "Review queue" }).click();
  const review = page.getByRole("article", { name: "Flagged album" });

  await review.getByRole("button", { name: "Release to bot" }).press("Enter");
  await review.getByText("bot has finished this job").waitFor();
  const answer = page.waitForResponse("**/ResolveReview*");
  await page.keyboard.press("Enter");
  await answer;
  assert.equal((await albumd.queues.findReviews({ resolved: true })).reviews.length, 0);
  await review.locator(".confirmation[aria-busy=false]").waitFor();

  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal((await albumd.claimJob()).messages[0]?.text, "flagged 1");
});

scenario("dismissing one dead job takes a confirmation and a note", async ({ albumd, page, open }) => {
  await albumd.send(received({ text: "Hello" }));
  await albumd.failNextJob();
  await open();
  await page.getByRole("link", { name: "Dead jobs 1" }).click();
  const job = async () => (await albumd.queues.findJobs({})).jobs[0];

  await page.getByLabel("Note").fill("Answered by phone");
  for (const key of ["Tab", "Enter", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("button", { name: "Cancel" }).press("Enter");
  assert.equal((await job())?.state, JobState.DEAD);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Yes, dismiss" }).press("Enter");
  await page.getByText("No dead jobs").waitFor();
  assert.deepEqual(
    [(await job())?.state, (await job())?.operatorAction?.note],
    [JobState.DISMISSED, "Answered by phone"],
  );
});

scenario("a late photo is released to the consumer that answered its album", async (stage) => {
  const { albumd, page, photo } = stage;
  await albumd.reconfigure((settings) => settings + SECOND_CONSUMER);
  await albumd.send(photo("lamp", 1));
  await answerNextJob(albumd, "A fine lamp");
  await albumd.send(photo("rug", 1));
  await until("neither consumer has done the rug", async () => (await albumd.queues.findJobs({})).jobs[3]);
  await albumd.send(photo("lamp", 2), photo("rug", 2));
  await stage.open();
  await page.getByRole("link", { name: "Review queue 2" }).click();

  assert.ok(await reviewIn(page, "rug 2").getByRole("button", { name: "Release" }).isDisabled());
  await reviewIn(page, "rug 2").getByLabel("Consumer").selectOption("archive");
  await reviewIn(page, "rug 2").getByRole("button", { name: "Release to archive" }).waitFor();
  await reviewIn(page, "lamp 2").getByRole("button", { name: "Release to bot" }).click();
  await reviewIn(page, "lamp 2").locator(".ending.good").getByText("Released to bot").waitFor();
});

scenario("whoever loses the race for a dead job is told so", async ({ albumd, page, open }) => {
  await albumd.send(received({ text: "Hello" }));
  await albumd.failNextJob();
  await open();
  await page.getByRole("link", { name: "Dead jobs 1" }).click();
  await page.route("**/ResolveDeadJobs", async (route) => {
    await albumd.queues.resolveDeadJobs({ filter: {}, action: JobAction.DISMISS, note: "Spam" });
    await route.continue();
  });
  await page.getByRole("button", { name: "Requeue" }).click();
  await eventuallyEqual(
    () => page.locator(".ending.warn p").allTextContents(),
    [LOST_RACE, "Now: Dismissed · Spam"],
  );
});

scenario("a turn that is released on its card reaches the bot although staff have written", async (stage) => {
  const { albumd, page } = stage;
  const providers = await Providers.join(albumd, 'pause_after_staff = "30m"');
  await providers.deliver("meta", fromMaria(text("Charge it")));
  const { leaseId } = await albumd.claimJob();
  await albumd.worker.beginSend({ leaseId });
  await albumd.worker.endSend({ leaseId, result: SendResult.UNKNOWN });
  await providers.deliver("meta", fromStaff(text("One moment")));
  const conversation = async () => (await albumd.albums.listConversations({})).conversations[0];
  await until("the staff's message pauses the bot", async () => (await conversation())?.pausedUntil);
  await stage.open();
  await page.getByRole("link", { name: "Review queue 1" }).click();

  await page.getByRole("button", { name: "Release to bot" }).click();
  await page.locator(".ending.good").getByText("Released to bot").waitFor();
  await albumd.queues.pauseConversation({ scope: (await conversation())?.scope });
  assert.equal((await albumd.claimJob()).messages[0]?.text, "Charge it");
});

scenario("a review's card follows a job that is being answered", async ({ albumd, page, open, photo }) => {
  await albumd.send(photo("lamp", 1));
  const { leaseId } = await albumd.claimJob();
  await albumd.send(photo("lamp", 2));
  await open();
  await page.getByRole("link", { name: "Review queue 1" }).click();
  const card = page.getByRole("article", { name: "Late arrival" });
  await card.getByText("Being answered").waitFor();

  await albumd.worker.beginSend({ leaseId });
  await albumd.worker.endSend({ leaseId, result: SendResult.SENT, note: "A fine lamp" });
  await card.getByText("A fine lamp").waitFor();
  await card.getByText("Answered", { exact: true }).waitFor();
});
