import assert from "node:assert/strict";
import { Code } from "@connectrpc/connect";
import type { Page } from "playwright-core";
import { faultsOf } from "./support/accessibility";
import { OPERATOR_TOKEN } from "./support/deployment";
import { picturesIn, rowsOf, type Stage, scenario } from "./support/scenario";
import { eventuallyEqual, until } from "./support/until";
import { received } from "./support/webhooks";

const links = (page: Page) => page.getByRole("list", { name: "Workspaces" }).getByRole("link");
const names = (page: Page) => links(page).locator(".name").allTextContents();

async function signInWith({ albumd, page }: Stage, token: string, path = "/"): Promise<void> {
  await page.goto(albumd.url + path);
  await page.getByLabel("paste a link or a token").fill(token);
  await page.keyboard.press("Enter");
}

scenario("an operator sees each workspace's health, and works inside any of them", async (stage) => {
  const { albumd, page, photo } = stage;
  await albumd.admin.putWorkspace({ name: "bakery", settings: {} });
  await albumd.send(received({ text: "Hello" }));
  await albumd.failNextJob();
  await signInWith(stage, OPERATOR_TOKEN);

  await links(page).filter({ hasText: "bakery" }).getByText("Well").waitFor();
  await links(page).filter({ hasText: "shop" }).getByText("bot has 1 dead job.").waitFor();
  await page.getByText("2 workspaces, with 0 waiting jobs, 1 dead job and 0 open reviews.").waitFor();
  await page.getByRole("button", { name: "With problems (1)" }).click();
  await eventuallyEqual(() => names(page), ["shop"]);

  await links(page).press("Enter");
  await page.getByText("Live", { exact: true }).waitFor();
  await albumd.send(photo("lamp", 1, 1));
  await eventuallyEqual(() => picturesIn(rowsOf(page)), 1);
  await page.getByRole("button", { name: "View lamp 1" }).click();
  await eventuallyEqual(() => picturesIn(page.getByRole("dialog")), 1);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });

  await page.getByRole("link", { name: "Dead jobs 1" }).click();
  await page.reload();
  await page.getByRole("button", { name: "Requeue" }).click();
  await page.getByText("No dead jobs").waitFor();
  assert.equal(await page.title(), "shop · albumd");

  await page.getByRole("link", { name: "All workspaces" }).click();
  await links(page).filter({ hasText: "bakery" }).click();
  await page.getByText("No conversations yet.").waitFor();
  await page.goBack();
  await eventuallyEqual(() => names(page), ["bakery", "shop"]);
});

scenario("a long list is checked to its end, draws few rows, and finds any workspace", async (stage) => {
  const { albumd, page } = stage;
  await albumd.addWorkspaces(600);
  await albumd.send(received({ text: "Hello" }));
  await albumd.failNextJob();
  await signInWith(stage, OPERATOR_TOKEN);

  await page.getByText("601 workspaces, with 0 waiting jobs, 1 dead job").waitFor({ timeout: 60_000 });
  assert.ok((await links(page).count()) < 50);
  await links(page).first().press("End");
  await until("the last row has the focus", () =>
    page.locator(".workspace:focus", { hasText: "shop" }).count(),
  );
  await page.getByLabel("Find a workspace").fill("CAFE-599");
  await eventuallyEqual(() => names(page), ["cafe-599"]);
});

scenario("the list shows a fault and an outage, and passes axe's checks", async (stage) => {
  const { albumd, page } = stage;
  await albumd.admin.putWorkspace({ name: "a-workspace-with-a-name-too-long-for-a-phone", settings: {} });
  await signInWith(stage, OPERATOR_TOKEN);
  await page.getByText("All is well.").waitFor();

  await albumd.stop("albums", "SIGKILL");
  await page.getByText("You are offline.").waitFor();
  await albumd.stop("intake", "SIGKILL");
  await albumd.start("albums");
  await page.getByText("Something does not work in 2 workspaces.").waitFor();
  assert.equal(await page.getByText("You are offline.").count(), 0);
  for (const width of [1360, 360]) {
    for (const colorScheme of ["light", "dark"] as const) {
      await page.setViewportSize({ width, height: 900 });
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await faultsOf(page), []);
    }
  }
});

scenario("a workspace that is not there, or is not the token's, is explained", async (stage) => {
  const { albumd, page } = stage;
  await albumd.admin.putWorkspace({ name: "bakery", settings: {} });
  await signInWith(stage, OPERATOR_TOKEN, "/?workspace=бakery");
  await page.getByText("albumd serves no workspace of this name.").waitFor();
  assert.deepEqual(await faultsOf(page), []);
  await page.getByRole("link", { name: "All workspaces" }).click();
  await links(page).filter({ hasText: "bakery" }).click();
  await page.getByText("Live", { exact: true }).waitFor();
  await albumd.admin.deleteWorkspace({ name: "bakery" });
  await page.getByText("albumd serves no workspace of this name.").waitFor();

  await page.getByRole("button", { name: "Sign out" }).click();
  await signInWith(stage, await albumd.signInLink(), "/?workspace=another");
  await page.getByText("the token is not for the workspace that was named").waitFor();
});

scenario("a workspace whose stored settings have become invalid is a fault", async (stage) => {
  const { albumd, page } = stage;
  const pool = '\n[consumers.pool]\ntokens = ["console-test-pool-token-000000000001"]\n';
  await albumd.stop("intake", "SIGKILL");
  await albumd.reconfigure((text) => text + pool);
  await albumd.start("intake");
  await albumd.admin.putWorkspace({ name: "bakery", settings: { consumers: { pool: { max_replies: 7 } } } });
  await albumd.reconfigure((text) => text.replace(pool, ""));
  await signInWith(stage, OPERATOR_TOKEN);

  const bakery = links(page).filter({ hasText: "bakery" });
  await bakery.getByText("Fault", { exact: true }).waitFor();
  await bakery.click();
  await page.getByRole("heading", { name: "This workspace did not open" }).waitFor();
});

scenario("the cause that albumd gives for not serving a workspace is shown", async (stage) => {
  const { page } = stage;
  const cause = "consumers.pool needs <b>tokens</b>";
  const headers = { "grpc-status": `${Code.FailedPrecondition}`, "grpc-message": encodeURIComponent(cause) };
  await page.route("**/albumd.v1.*/*", (route) =>
    route.request().headers()["albumd-workspace"]
      ? route.fulfill({ contentType: "application/grpc-web+proto", headers })
      : route.fallback(),
  );
  await signInWith(stage, OPERATOR_TOKEN);

  await links(page).getByText(cause, { exact: true }).click();
  await page.getByRole("alert").getByText(cause).waitFor();
});
