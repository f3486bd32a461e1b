import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { JobState } from "../src/gen/albumd/v1/queue_service_pb";
import { SECOND_CONSUMER } from "./support/deployment";
import { type Stage, scenario } from "./support/scenario";
import { eventuallyEqual } from "./support/until";
import { received } from "./support/webhooks";

const bar = (page: Page) => page.getByRole("region", { name: "Selection" });

async function actOnSelection(page: Page, verb: string, count: number): Promise<void> {
  await bar(page)
    .getByRole("button", { name: `${verb} selected` })
    .click();
  await bar(page)
    .getByRole("button", { name: `Yes, ${verb.toLowerCase()} ${count}` })
    .click();
}

async function jobsIn({ albumd }: Stage, state: JobState): Promise<number> {
  return (await albumd.queues.findJobs({ state, filter: { consumer: "bot" }, pageSize: 500 })).jobs.length;
}

scenario("dead jobs are counted, filtered, and resolved by selection or all at once", async (stage) => {
  const { albumd, page } = stage;
  for (let n = 0; n < 60; n++) {
    await albumd.send(received({ text: `message ${n}` }));
    await albumd.failNextJob(n < 30 ? "Timed out" : "No credit");
  }
  await stage.open();
  await page.getByRole("link", { name: "Dead jobs 60" }).click();
  await page.getByLabel("Select", { exact: true }).nth(0).check();
  await page.getByLabel("Select", { exact: true }).nth(2).check();
  await actOnSelection(page, "Dismiss", 2);
  await bar(page).getByText("2 jobs dismissed. 58 jobs in all.").waitFor();
  assert.equal(await jobsIn(stage, JobState.DISMISSED), 2);

  await page.getByLabel("Consumer").selectOption("bot");
  await page.getByLabel("Cause").fill("no CREDIT");
  await bar(page).getByRole("button", { name: "Select all 30" }).click();
  await albumd.send(received({ text: "too late to be selected" }));
  await albumd.failNextJob("No credit");
  await bar(page).getByText("30 of 31 jobs selected.").waitFor();
  await actOnSelection(page, "Requeue", 30);
  await page.getByRole("link", { name: "Dead jobs 29" }).waitFor();
  assert.equal(await jobsIn(stage, JobState.WAITING), 30);
});

scenario("reviews are counted, filtered, and resolved by selection or all at once", async (stage) => {
  const { albumd, page, photo } = stage;
  await albumd.reconfigure((text) => `${text}on_lease_expiry = "review"`);
  for (let n = 0; n < 30; n++) {
    await albumd.send(received({ text: `message ${n}` }));
    await albumd.claimJob({ nanos: 1000 });
  }
  await albumd.send(photo("odd", 1, 1));
  await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId });
  await albumd.send(photo("odd", 2, 1));
  await stage.open();
  await page.getByRole("link", { name: "Review queue 32" }).click();

  await page.getByLabel("Cause").selectOption({ label: "Flagged album (1)" });
  await page.getByRole("article", { name: "Flagged album" }).getByLabel("Select").check();
  await actOnSelection(page, "Release", 1);
  await bar(page).getByText("No review was released. 1 stays open: The job is done already.").waitFor();

  await page.getByLabel("Cause").selectOption("");
  await page.getByLabel("Held for").selectOption({ label: "bot (30)" });
  await bar(page).getByRole("button", { name: "Select all 30" }).click();
  await bar(page).getByLabel("Note").fill("The workers were restarted");
  await actOnSelection(page, "Release", 30);
  await page.getByRole("link", { name: "Review queue 2" }).waitFor();
  assert.equal(await jobsIn(stage, JobState.WAITING), 30);
  assert.equal(
    (await albumd.queues.findReviews({ resolved: true })).reviews[0]?.resolution?.note,
    "The workers were restarted",
  );
});

scenario("a vanished worker's review offers only what works", async ({ albumd, page, open }) => {
  await albumd.reconfigure((text) => `${text}on_lease_expiry = "review"${SECOND_CONSUMER}`);
  await albumd.send(received({ text: "first" }), received({ text: "second" }));
  await albumd.claimJob({ nanos: 1000 });
  await albumd.claimJob({ nanos: 1000 });
  await open();
  await page.getByRole("link", { name: "Review queue 2" }).click();
  const review = (text: string) =>
    page.getByRole("article").filter({ has: page.getByText(text, { exact: true }) });
  await review("first").getByRole("button", { name: "Release to bot" }).click();
  assert.equal(await page.getByRole("article").getByRole("combobox").count(), 0);
  await review("first").getByText("Released to bot").waitFor();

  await albumd.reconfigure((text) => text.replace("consumers.bot", "consumers.renamed"));
  await review("second").getByText("Its consumer, bot, has been removed.").waitFor();
  assert.ok(await review("second").getByRole("button", { name: "Release" }).isDisabled());
});

scenario(
  "a token for one conversation sees its own dead jobs, and no status",
  async ({ albumd, page, open }) => {
    for (let n = 0; n < 31; n++) {
      await albumd.send(received({ from: n < 30 ? "Other" : "Anna", text: `message ${n}` }));
      await albumd.failNextJob();
    }
    await open({ conversationId: "anna" });
    await page.getByRole("link", { name: "Dead jobs 1" }).click();
    await eventuallyEqual(
      () => page.getByRole("article").locator(".customer .name").allTextContents(),
      ["Anna"],
    );
    assert.equal(await page.getByRole("link", { name: "Status" }).count(), 0);
  },
);

scenario(
  "a removed consumer's dead job is listed as such, and can only be dismissed",
  async ({ albumd, page, open }) => {
    await albumd.send(received({ text: "orphaned" }));
    await albumd.failNextJob();
    await albumd.reconfigure((text) => text.replace("consumers.bot", "consumers.renamed"));
    await open();
    await page.getByRole("link", { name: "Dead jobs 1" }).click();
    await page.getByRole("article").getByText("Removed consumer").waitFor();
    assert.equal(await page.getByRole("button", { name: "Requeue" }).count(), 0);
    await page.getByRole("button", { name: "Dismiss" }).click();
    await page.getByRole("button", { name: "Yes, dismiss" }).click();
    await page.getByText("No dead jobs").waitFor();
  },
);

scenario("all 60 dead jobs but one are selected, and that one stays", async (stage) => {
  const { albumd, page } = stage;
  for (let n = 0; n < 60; n++) {
    await albumd.send(received({ text: `message ${n}` }));
    await albumd.failNextJob(`cause ${n}`);
  }
  await stage.open();
  await page.getByRole("link", { name: "Dead jobs 60" }).click();
  await bar(page).getByRole("button", { name: "Select all 60" }).click();
  await page.getByLabel("Select", { exact: true }).nth(1).uncheck();
  await bar(page).getByText("59 of 60 jobs selected.").waitFor();
  await actOnSelection(page, "Dismiss", 59);

  await bar(page).getByText("59 jobs dismissed. 1 job in all.").waitFor();
  const { jobs } = await albumd.queues.findJobs({ state: JobState.DEAD });
  assert.deepEqual(
    jobs.map(({ lastError }) => lastError),
    ["cause 1"],
  );
});

scenario(
  "the oldest of 33 reviews is left out of a dismissal, and comes first once it is resolved",
  async (stage) => {
    const { albumd, page } = stage;
    await albumd.reconfigure((text) => `${text}on_lease_expiry = "review"`);
    for (let n = 0; n < 33; n++) {
      await albumd.send(received({ text: `message ${n}` }));
      await albumd.claimJob({ nanos: 1000 });
    }
    await stage.open();
    await page.getByRole("link", { name: "Review queue 33" }).click();
    const first = page.getByRole("article").first();
    await bar(page).getByRole("button", { name: "Select all 33" }).click();
    await first.getByLabel("Select").uncheck();
    await actOnSelection(page, "Dismiss", 32);
    await bar(page).getByText("32 reviews dismissed. 1 review in all.").waitFor();

    await first.getByLabel("Note").fill("The oldest");
    await first.getByRole("button", { name: "Dismiss" }).click();
    await bar(page).getByText("0 reviews in all.").waitFor();
    await page.getByRole("button", { name: "Resolved" }).click();
    await first.getByText("Dismissed · The oldest").waitFor();
  },
);
