// Playwright drives only its own build of Firefox, so this test uses Puppeteer.
import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { program } from "./support/programs";
import { scenario } from "./support/scenario";
import { PATIENCE_MS } from "./support/until";

scenario("in Firefox an album comes in live, opens, is found, and its review is released", async (stage) => {
  const { albumd, photo } = stage;
  const executablePath = program("FIREFOX", "/usr/bin/firefox-esr");
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1360, height: 900 },
  });
  try {
    const page = await firefox.newPage();
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));
    page.setDefaultTimeout(PATIENCE_MS);
    const text = (words: string, within = "") => page.locator(`${within}::-p-text(${words})`);

    await page.goto(await albumd.signInLink());
    await text("Waiting for the first message").wait();
    await albumd.send(photo("lamp", 1, 1));
    await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId });
    await albumd.send(photo("lamp", 2));
    await page.waitForFunction(
      "[...document.querySelectorAll('.tile img')].filter((img) => img.naturalWidth).length === 2",
    );
    await text("Details", "a").click();
    await text("Late: sent to review").wait();

    await page.locator(".search input").fill("customer 1042");
    await text("Customer 1042", ".results ").wait();
    await text("Review queue", "a").click();
    await page.locator("[aria-label='Late arrival'] .button.primary").click();
    assert.equal((await albumd.claimJob()).messages[0]?.text, "lamp 2");
    await text("Status", "a").click();
    await text("Last delivery").wait();
    assert.deepEqual(faults, []);
  } finally {
    await firefox.close();
  }
});
