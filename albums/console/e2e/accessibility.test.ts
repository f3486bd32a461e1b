import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { JobState } from "../src/gen/albumd/v1/queue_service_pb";
import { faultsOf } from "./support/accessibility";
import { type Stage, scenario } from "./support/scenario";
import { until } from "./support/until";
import { received } from "./support/webhooks";

/** Gives every view something to show. */
async function fill({ albumd, files, photo }: Stage): Promise<void> {
  await albumd.send(photo("prints", 1, 2), photo("prints", 2, 2));
  await albumd.failNextJob("The model timed out");
  await albumd.send(photo("prints", 3), received({ text: "receipt", file: files.expiredPhoto() }));
  await albumd.sendToTopic(1, 5, "About frames");
  await until("both reviews are open", async () => (await albumd.queues.findReviews({})).reviews[1]);
}

for (const [screen, width, colorScheme] of [
  ["a wide light", 1360, "light"],
  ["a wide dark", 1360, "dark"],
  ["a phone's light", 360, "light"],
  ["a phone's dark", 360, "dark"],
] as const) {
  scenario(`every view fits ${screen} screen and passes axe's checks`, async (stage) => {
    const { albumd, page } = stage;
    await fill(stage);
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    const faults: string[] = [];
    const check = async (words: string) => {
      await page.getByText(words).locator("visible=true").first().waitFor();
      faults.push(...(await faultsOf(page)).map((fault) => `At "${words}", ${fault}`));
    };
    const press = (name: string) => page.getByRole("button", { name }).first().click();

    await page.goto(albumd.url);
    await check("Sign in to albumd");
    await stage.open();
    await check("Print club");
    await page.getByLabel("Search", { exact: true }).fill("prints");
    await check("Albums");
    await page.goto(`${albumd.url}/#/timeline`);
    await press("Jump to date");
    await check("Hand it to bot");
    await page.getByRole("link", { name: "Details" }).click();
    await check("Late: sent to review");
    await page.getByRole("complementary").getByRole("button", { name: "View prints 1" }).click();
    await check("1 / 3");
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    for (const view of ["reviews", "dead-jobs"]) {
      await page.goto(`${albumd.url}/#/${view}`);
      await page.getByRole("heading", { name: view === "reviews" ? "Review queue" : "Dead jobs" }).waitFor();
      await press("Select all");
      await press("Dismiss selected");
      await check("Yes, dismiss");
    }
    await page.goto(`${albumd.url}/#/status`);
    await check("gave no total");
    assert.deepEqual(faults, []);
  });
}

async function tabTo(
  page: Page,
  role: "link" | "button" | "checkbox" | "searchbox",
  name: string | RegExp,
): Promise<void> {
  const target = page.getByRole(role, { name }).first();
  await target.waitFor();
  await until(`Tab reaches ${name}`, async () => {
    await page.keyboard.press("Tab");
    return target.evaluate((element) => element === document.activeElement);
  });
}

scenario("the keyboard alone searches, selects, confirms and reads the status", async (stage) => {
  const { albumd, page } = stage;
  await fill(stage);
  await stage.open();

  await tabTo(page, "searchbox", "Search");
  await page.keyboard.type("night owl");
  await page.getByRole("region", { name: "Search results" }).waitFor();
  await tabTo(page, "link", /Print club/);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Print club" }).waitFor();

  for (const [role, name, key] of [
    ["link", "Dead jobs", "Enter"],
    ["checkbox", "Select", "Space"],
    ["button", "Dismiss selected", "Enter"],
    ["button", "Yes, dismiss 1", "Enter"],
    ["link", "Status", "Enter"],
  ] as const) {
    await tabTo(page, role, name);
    await page.keyboard.press(key);
  }
  await page.getByText("2 reviews are open.").waitFor();
  assert.equal((await albumd.queues.findJobs({ state: JobState.DISMISSED })).jobs.length, 1);
});
