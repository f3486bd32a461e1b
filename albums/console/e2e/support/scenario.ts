import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser, Locator, Page } from "playwright-core";
import { type Job, SendResult } from "../../src/gen/albumd/v1/work_service_pb";
import { Deployment } from "./deployment";
import { FileHost } from "./files";
import { drawPictures } from "./media";
import { launchChromium } from "./programs";
import { PATIENCE_MS } from "./until";
import { type Post, received, type Webhook } from "./webhooks";

export interface Stage {
  albumd: Deployment;
  files: FileHost;
  browser: Browser;
  page: Page;
  picture: Buffer;
  /** Signs in, and waits until the page is watching. */
  open(token?: Parameters<Deployment["signInLink"]>[0]): Promise<void>;
  /** A photo of the album `albumId`, with the caption "<albumId> <index>". */
  photo(albumId: string, index: number, total?: number, post?: Post): Webhook;
}

let browser: Browser;
let picture: Buffer;

before(async () => {
  browser = await launchChromium();
  picture = (await drawPictures(browser, 1))(0);
});
after(() => browser?.close());

/** A test with its own albumd and its own tab. A script error or a CSP violation fails it. */
export function scenario(name: string, play: (stage: Stage) => Promise<void>): void {
  test(name, { timeout: 120_000 }, async (t) => {
    const albumd = await Deployment.launch();
    t.after(() => albumd.close());
    const files = await FileHost.launch();
    t.after(() => files.close());
    const context = await browser.newContext({ viewport: { width: 1360, height: 1000 } });
    t.after(() => context.close());
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const faults = await collectFaults(page);

    const open: Stage["open"] = async (token) => {
      await page.goto(await albumd.signInLink(token));
      await page.getByText("Live", { exact: true }).waitFor();
    };
    const photo: Stage["photo"] = (id, index, total, post) =>
      received({
        id: `${id}-${index}`,
        text: `${id} ${index}`,
        album: { id, index, total },
        file: files.photo(picture),
        ...post,
      });
    try {
      await play({ albumd, files, browser, page, picture, open, photo });
      assert.deepEqual(faults, []);
    } catch (error) {
      t.diagnostic(`Page faults: ${faults.join("; ")}\nalbumd printed:\n${albumd.log.slice(-4000)}`);
      throw error;
    }
  });
}

async function collectFaults(page: Page): Promise<string[]> {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  await page.exposeFunction("reportViolation", (violation: string) => faults.push(violation));
  await page.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
    reportViolation("CSP: " + event.violatedDirective + " " + event.blockedURI))`);
  return faults;
}

/** The captions of each bubble in the timeline from the top down, or its text if it has no captions. */
export function timelineOf(page: Page): Promise<(string | null)[][]> {
  return rowsOf(page).evaluateAll((rows) =>
    rows.map((row) => [...row.querySelectorAll("figcaption, .text")].map((one) => one.textContent)),
  );
}

/** The rows of the timeline that are drawn, or those of them that have these words. */
export function rowsOf(page: Page, hasText?: string): Locator {
  return page.getByRole("list", { name: "Timeline" }).getByRole("article").filter({ hasText });
}

/** Opens a conversation from the list. */
export async function openChat(page: Page, name: string): Promise<void> {
  await page.getByRole("list", { name: "Conversations" }).getByRole("link", { name }).click();
  await page.getByRole("heading", { name }).waitFor();
}

/** Has a worker send the answer to the next job by itself, and returns that job. */
export async function answerNextJob(albumd: Deployment, note: string): Promise<Job> {
  const job = await albumd.claimJob();
  await albumd.worker.beginSend({ leaseId: job.leaseId });
  await albumd.worker.endSend({ leaseId: job.leaseId, result: SendResult.SENT, note });
  return job;
}

export function focusLabel(page: Page): Promise<string | null | undefined> {
  return page.evaluate(() => document.activeElement?.ariaLabel);
}

/** How many pictures inside `area` the browser has fetched and decoded. */
export function picturesIn(area: Locator): Promise<number> {
  return area
    .locator("img")
    .evaluateAll((all: HTMLImageElement[]) => all.filter((one) => one.naturalWidth > 0).length);
}
