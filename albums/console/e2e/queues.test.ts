import assert from "node:assert/strict";
import { ReviewAction } from "../src/gen/albumd/v1/queue_service_pb";
import type { Deployment } from "./support/deployment";
import { type Stage, scenario } from "./support/scenario";
import { until } from "./support/until";

async function claimJob(albumd: Deployment) {
  const { jobs } = await albumd.worker.claimJobs({ wait: { seconds: 15n } });
  assert.ok(jobs[0], "a job is offered");
  return jobs[0];
}

/** Has an album processed, then sends one more child, which opens a review. */
async function sendLateChild({ albumd, photo }: Stage, albumId: string) {
  await albumd.send(photo(albumId, 1));
  await albumd.worker.completeJob({ leaseId: (await claimJob(albumd)).leaseId });
  await albumd.send(photo(albumId, 2));
}

scenario("one review is dismissed and another released", async (stage) => {
  const { albumd, page } = stage;
  await stage.open();
  await sendLateChild(stage, "chair");
  await sendLateChild(stage, "table");
  await page.getByRole("link", { name: "Review queue 2" }).click();
  const review = (caption: string) =>
    page.getByRole("article", { name: "Late arrival" }).filter({ hasText: caption });

  await review("chair 2").getByLabel("Note").fill("Same photo again");
  await review("chair 2").getByRole("button", { name: "Dismiss" }).click();
  await review("chair 2").waitFor({ state: "hidden" });
  await review("table 2").getByRole("button", { name: "Release to bot" }).click();
  await page.getByText("Nothing to review").waitFor();

  const { reviews } = await albumd.queues.listReviews({ resolved: true });
  assert.deepEqual(reviews.map(({ resolution }) => [resolution?.action, resolution?.note]).sort(), [
    [ReviewAction.DISMISS, "Same photo again"],
    [ReviewAction.RELEASE, ""],
  ]);
  assert.deepEqual(
    (await claimJob(albumd)).messages.map(({ text }) => text),
    ["table 2"],
  );
  await page.getByRole("button", { name: "Resolved" }).click();
  await review("chair 2").getByText("Same photo again").waitFor();
});

scenario("a dead job is requeued", async ({ albumd, page, open, photo }) => {
  await albumd.send(photo("stool", 1, 1));
  const job = await claimJob(albumd);
  await albumd.worker.failJob({ leaseId: job.leaseId, cause: "<b>model</b> timed out" });
  await open();
  await page.getByRole("link", { name: "Dead jobs 1" }).click();
  await page.getByText("<b>model</b> timed out").waitFor();
  await page.getByRole("button", { name: "Requeue" }).click();
  await page.getByText("No dead jobs").waitFor();
  assert.equal((await claimJob(albumd)).decision?.id, job.decision?.id);
});

scenario("a read-only token is told why it cannot resolve a review", async (stage) => {
  const { albumd, page } = stage;
  await sendLateChild(stage, "bench");
  await until("the review opens", async () => (await albumd.queues.listReviews({})).reviews.length);
  await stage.open({ workQueues: false });
  await page.getByRole("link", { name: "Review queue" }).click();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.getByRole("alert").getByText("This token is read-only").waitFor();
  assert.equal((await albumd.queues.listReviews({})).reviews.length, 1);
});
