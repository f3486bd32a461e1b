// What each kind of card says is at stake, and what to do.
import assert from "node:assert/strict";
import { JobState, SendResult } from "albumd/v1";
import type { Locator, Page } from "playwright-core";
import { millis } from "../src/model/time";
import { faultsOf } from "./support/accessibility";
import type { Deployment } from "./support/deployment";
import { answerNextJob, picturesIn, type Stage, scenario } from "./support/scenario";
import { fromMaria, Providers, text } from "./support/sources";
import { eventuallyEqual, until } from "./support/until";
import { received } from "./support/webhooks";

const TURNS = `ordered = true\nturn_gap = "1ms"\n`;
const TURN = ["Hello", "I want <b>three</b> prints", "How much is that?"];

const textsIn = (card: Locator) => card.locator(".bubble :is(.text, figcaption)").allTextContents();

/** Claims the next turn once it has this many jobs. */
async function claimTurn(albumd: Deployment, size: number, lease?: { nanos: number }) {
  const waiting = async () => (await albumd.queues.findJobs({ state: JobState.WAITING, pageSize: 500 })).jobs;
  await until("the turn is whole", async () => (await waiting()).length === size);
  return albumd.claimJob(lease);
}

async function openCard({ page, open }: Stage, queue: string, name: string): Promise<Locator> {
  await open();
  await page.getByRole("link", { name: queue }).click();
  return page.getByRole("article", { name });
}

async function assertAdvice(card: Locator, check: RegExp, mainButtons: string[]): Promise<void> {
  assert.match(await card.locator("dt:text('Check first') + dd").innerText(), check);
  assert.deepEqual(await card.locator(".button.primary").allInnerTexts(), mainButtons);
}

async function assertAccessible(page: Page): Promise<void> {
  assert.deepEqual(await faultsOf(page), []);
  await page.setViewportSize({ width: 360, height: 900 });
  await page.emulateMedia({ colorScheme: "dark" });
  assert.deepEqual(await faultsOf(page), []);
}

scenario(
  "an unconfirmed reply shows its whole turn, its text, when it began and what to check",
  async (stage) => {
    const { albumd, page } = stage;
    const providers = await Providers.join(albumd, TURNS);
    providers.isFailing = true;
    await providers.deliver("meta", fromMaria(...TURN.map((words) => text(words))));
    await albumd.worker.reply({
      leaseId: (await claimTurn(albumd, 3)).leaseId,
      reply: { text: "<i>12</i> euros" },
    });
    const inReview = async () => (await albumd.queues.findJobs({ state: JobState.IN_REVIEW })).jobs[0];
    const { sendBeganAt } = await until("albumd gives up waiting for a receipt", inReview, 60_000);
    const card = await openCard(stage, "Review queue", "Send unconfirmed");

    await eventuallyEqual(() => textsIn(card), TURN);
    assert.equal(await card.locator(".reply").innerText(), "The reply\n\n<i>12</i> euros");
    const began = await card.getByText("Send began").locator("time").getAttribute("datetime");
    assert.equal(Date.parse(began ?? ""), millis(sendBeganAt));
    await card.getByText("+15550001234").waitFor();
    await assertAdvice(card, /Look for the reply in this chat on the provider’s side/, []);
    await assertAccessible(page);

    providers.isFailing = false;
    await card.getByRole("button", { name: "Release to bot" }).click();
    await until("the reply goes out", async () => providers.replyIds.length === 1);
  },
);

scenario("a worker's own unconfirmed send shows its note, or says that it has none", async (stage) => {
  const { albumd } = stage;
  for (const [from, note] of [
    ["Anna", "Charged 12 euros"],
    ["Ben", ""],
  ]) {
    await albumd.send(received({ from, text: "Charge it" }));
    const { leaseId } = await albumd.claimJob();
    await albumd.worker.beginSend({ leaseId });
    await albumd.worker.endSend({ leaseId, result: SendResult.UNKNOWN, note });
  }
  const cards = await openCard(stage, "Review queue", "Send unconfirmed");
  await cards.first().getByText("Charged 12 euros").waitFor();
  await cards.last().getByText("The worker did not record what it sent.").waitFor();
  await assertAdvice(cards.last(), /Make sure that its worker has stopped/, []);
});

scenario("a vanished worker's review shows a long turn to its end", async (stage) => {
  const { albumd } = stage;
  const turn = Array.from({ length: 23 }, (_, n) => `line ${n}`);
  await albumd.reconfigure((settings) => `${settings}${TURNS}on_lease_expiry = "review"`);
  await albumd.send(...turn.map((text) => received({ text })));
  await claimTurn(albumd, turn.length, { nanos: 1000 });
  const card = await openCard(stage, "Review queue", "Worker vanished");

  await card.getByRole("button", { name: "Show more of these 23 messages" }).click();
  await eventuallyEqual(() => textsIn(card), turn);
  await assertAdvice(card, /in the log of bot/, []);
});

scenario("a restored job's review says to look on the provider's side", async (stage) => {
  const { albumd } = stage;
  await albumd.send(received({ text: "Is it ready?" }));
  await claimTurn(albumd, 1);
  await albumd.stop("albums", "SIGTERM");
  albumd.command("resync");
  await albumd.start("albums");
  const card = await openCard(stage, "Review queue", "Restored job");

  await eventuallyEqual(() => textsIn(card), ["Is it ready?"]);
  await assertAdvice(card, /The restore may have lost/, []);
});

scenario(
  "too many replies show the turn that was held back, and the pause is the main choice",
  async (stage) => {
    const { albumd } = stage;
    const providers = await Providers.join(albumd, `${TURNS}max_replies = 1`);
    for (const turn of [["Ping"], ["Ping again", "And again"]]) {
      await providers.deliver("meta", fromMaria(...turn.map((words) => text(words))));
      await albumd.worker.reply({
        leaseId: (await claimTurn(albumd, turn.length)).leaseId,
        reply: { text: "Pong" },
      });
    }
    const card = await openCard(stage, "Review queue", "Too many replies");

    await eventuallyEqual(() => textsIn(card), ["Ping again", "And again"]);
    await assertAdvice(card, /a person or a program/, ["Dismiss"]);
  },
);

scenario("a flagged album shows its flag, and a late photo what the customer was told", async (stage) => {
  const { albumd, page, photo } = stage;
  await albumd.send(photo("vase", 1, 1));
  await answerNextJob(albumd, "A fine vase");
  await albumd.send(photo("vase", 2, 3));
  const flagged = await openCard(stage, "Review queue", "Flagged album");
  const late = page.getByRole("article", { name: "Late arrival" });

  await flagged.getByText("Totals disagree Its messages announce the totals 1 and 3.").waitFor();
  assert.deepEqual(await textsIn(flagged), ["vase 1", "vase 2"]);
  await eventuallyEqual(() => picturesIn(flagged), 2);
  await assertAdvice(flagged, /whether these files belong together/, ["Dismiss"]);

  await late.getByText("A fine vase").waitFor();
  assert.deepEqual(await textsIn(late), ["vase 2"]);
  await assertAdvice(late, /what the customer has been told/, ["Release to bot"]);
  await assertAccessible(page);
});

scenario("a dead job shows its whole turn, and the reply that the provider refused", async (stage) => {
  const { albumd, page } = stage;
  const providers = await Providers.join(albumd, TURNS);
  providers.refusal = "More than 24 hours have passed";
  await providers.deliver("meta", fromMaria(...TURN.map((words) => text(words))));
  await albumd.worker.reply({ leaseId: (await claimTurn(albumd, 3)).leaseId, reply: { text: "12 euros" } });
  const card = await openCard(stage, "Dead jobs", "Dead job");

  await eventuallyEqual(() => textsIn(card), TURN);
  await card.getByText("12 euros").waitFor();
  await card.getByText("More than 24 hours have passed").waitFor();
  await assertAdvice(card, /why the reply was not sent/, ["Requeue"]);
  await assertAccessible(page);
});
