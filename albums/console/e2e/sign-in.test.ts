import assert from "node:assert/strict";
import { scenario } from "./support/scenario";
import { until } from "./support/until";
import { received } from "./support/webhooks";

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
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(sessionStorage)), /token/);
  await open();
});

scenario("a token may be pasted as a header's value", async ({ albumd, page }) => {
  await page.goto(albumd.url);
  await page
    .getByLabel("paste a link or a token")
    .fill(`Bearer ${(await albumd.signInLink()).split("#token=")[1]}`);
  await page.keyboard.press("Enter");
  await page.getByText("Live", { exact: true }).waitFor();
});

scenario(
  "an album's address outlasts signing in, and eight tabs share the session and stay live",
  async (stage) => {
    const { albumd, page, photo } = stage;
    await albumd.send(photo("rug", 1, 2));
    const album = await until(
      "the album is there",
      async () => (await albumd.albums.listAlbums({})).albums[0],
    );
    const address = `${albumd.url}/#/?album=${album.id}`;
    await page.goto(address);
    await page.getByRole("heading", { name: "Sign in" }).waitFor();
    await stage.open();

    const tabs = [page];
    while (tabs.length < 8) {
      const tab = await page.context().newPage();
      await tab.goto(address);
      await tab.getByRole("heading", { name: "Album · 1 of 2" }).waitFor();
      tabs.push(tab);
    }
    await albumd.send(photo("rug", 2, 2));
    for (const tab of tabs) await tab.getByRole("heading", { name: "Album · 2 of 2" }).waitFor();

    await page.getByRole("button", { name: "Sign out" }).click();
    for (const tab of tabs) await tab.getByRole("heading", { name: "Sign in" }).waitFor();
  },
);

scenario(
  "signing out ends every tab's session, whichever link it came from",
  async ({ albumd, page, open }) => {
    const [other, away] = [await page.context().newPage(), await page.context().newPage()];
    await open();
    for (const tab of [other, away]) {
      await tab.goto(await albumd.signInLink({ seconds: tab === away ? 800n : 700n }));
      await tab.getByText("Live", { exact: true }).waitFor();
    }
    await away.goto(`${albumd.url}/healthz`);

    await page.getByRole("button", { name: "Sign out" }).click();
    await other.getByRole("heading", { name: "Sign in" }).waitFor();
    await away.goBack();
    await away.getByRole("heading", { name: "Sign in" }).waitFor();
    for (const tab of [page, other, away]) {
      await tab.reload();
      await tab.getByRole("heading", { name: "Sign in" }).waitFor();
    }
    for (const tab of [page, other, away]) assert.equal(await tab.evaluate(() => sessionStorage.length), 0);

    await open();
    for (const tab of [other, away]) await tab.getByText("Live", { exact: true }).waitFor();
  },
);

scenario("a note outlasts a token that expires, but not signing out", async ({ albumd, page, open }) => {
  await albumd.send(received({ text: "Hello" }));
  await albumd.failNextJob();
  await open();
  await page.getByRole("link", { name: "Dead jobs 1" }).click();
  await page.getByLabel("Note").fill("Rang the customer");
  await page.goto(await albumd.signInLink({ seconds: 2n }));
  await page.getByText("This tab keeps the notes that you were typing.").waitFor();

  await open();
  assert.equal(await page.getByLabel("Note").inputValue(), "Rang the customer");
  await page.getByRole("button", { name: "Sign out" }).click();
  await open();
  assert.equal(await page.getByLabel("Note").inputValue(), "");
});

scenario("signing out drops the notes of tabs whose token has expired", async ({ albumd, page, open }) => {
  await albumd.send(received({ text: "Hello" }));
  await albumd.failNextJob();
  await open();
  const [expired, away] = [await page.context().newPage(), await page.context().newPage()];
  for (const tab of [expired, away]) {
    await tab.goto(`${albumd.url}/#/`);
    await tab.getByRole("link", { name: "Dead jobs 1" }).click();
    await tab.getByLabel("Note").fill("Rang the customer");
  }
  const link = await albumd.signInLink({ seconds: 3n });
  await Promise.all([expired, away].map((tab) => tab.goto(link)));
  for (const tab of [expired, away]) await tab.getByText("This tab keeps the notes").waitFor();
  await away.goto(`${albumd.url}/healthz`);

  await page.getByRole("button", { name: "Sign out" }).click();
  await expired.getByText("This tab keeps the notes").waitFor({ state: "hidden" });
  await away.goto(await albumd.signInLink());
  for (const tab of [expired, away]) {
    await tab.getByRole("link", { name: "Dead jobs 1" }).click();
    assert.equal(await tab.getByLabel("Note").inputValue(), "");
  }
});
