import assert from "node:assert/strict";
import { scenario } from "./support/scenario";

scenario("the link from `albumd console` signs in, and leaves the address bar", async ({ albumd, page }) => {
  const link = albumd.command("console").match(/http\S+#token=\S+/)?.[0];
  assert.ok(link);
  const response = await page.goto(link);
  assert.match(
    response?.headers()["content-security-policy"] ?? "",
    /default-src 'none'; script-src 'self';/,
  );
  await page.getByText("Live", { exact: true }).waitFor();
  assert.equal(page.url(), `${albumd.url}/#/`);

  await page.reload();
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.reload();
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
});

scenario("a wrong token is explained, and a pasted link works", async ({ albumd, page }) => {
  await page.goto(albumd.url);
  const paste = async (text: string) => {
    await page.getByLabel("paste a link or a token").fill(text);
    await page.getByRole("button", { name: "Sign in" }).click();
  };
  await paste("not-a-token");
  assert.match(await page.getByRole("alert").innerText(), /Get a new link/);
  await paste(await albumd.signInLink());
  await page.getByText("Live", { exact: true }).waitFor();
});

scenario("a token that expires ends the session, and a new link resumes it", async ({ page, open }) => {
  await open({ seconds: 4n });
  await page.getByText("Your token has expired").waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  await open();
});
