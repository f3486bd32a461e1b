import assert from "node:assert/strict";
import { scenario, timelineOf } from "./support/scenario";
import { eventuallyEqual } from "./support/until";
import { received } from "./support/webhooks";

scenario("every error clears once the browser is back online", async ({ albumd, page, open }) => {
  await albumd.send(received({ text: "Hello" }));
  await albumd.failNextJob();
  await open();
  await page.getByRole("link", { name: "Dead jobs 1" }).click();
  await page.getByLabel("Note").fill("The model is back");

  await page.context().setOffline(true);
  await page.getByRole("button", { name: "Requeue" }).click();
  await page.getByRole("article").getByText("albumd is not answering.").waitFor();
  await page.getByLabel("Search", { exact: true }).fill("customer");
  await page.getByText("The search failed").waitFor();
  await page.getByText("The queue did not load").waitFor();

  await page.context().setOffline(false);
  await eventuallyEqual(() => page.getByRole("alert").count(), 0);
  await page.getByRole("region", { name: "Search results" }).getByRole("link").waitFor();
  assert.equal(await page.getByLabel("Note").inputValue(), "The model is back");
});

scenario("a page that opens during an outage fills once albumd answers", async ({ albumd, page }) => {
  await albumd.send(received({ text: "Hello" }));
  await page.route("**/albumd.v1.*/*", (route) => route.abort());
  await page.goto(await albumd.signInLink());
  await page.getByText("You are offline.").waitFor();
  await page.unroute("**/albumd.v1.*/*");
  await eventuallyEqual(() => timelineOf(page), [["Hello"]]);
  await page.getByText("Live", { exact: true }).waitFor();
});

scenario("a cursor from before a restore has everything listed again", async ({ albumd, page, open }) => {
  await open();
  await albumd.stop("albums", "SIGTERM");
  await page.getByText("You are offline.").waitFor();
  albumd.command("resync");
  await albumd.send(received({ text: "Hello" }));
  const listing = page.waitForResponse("**/GetAccess");
  await albumd.start("albums");
  await listing;
  await eventuallyEqual(() => timelineOf(page), [["Hello"]]);
});
