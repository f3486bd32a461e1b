import assert from "node:assert/strict";
import { scenario } from "./support/scenario";
import { eventuallyEqual, until } from "./support/until";
import { received } from "./support/webhooks";

scenario(
  "the status page gives each source's and consumer's figures, and what to do",
  async ({ albumd, files, page, open }) => {
    await open();
    await page.getByRole("link", { name: "Status" }).click();
    await page.getByText("All is well.").waitFor();
    const figure = (name: string, label: string) =>
      page.getByRole("article", { name }).locator("dl > div", { hasText: label }).locator("dd").textContent();
    assert.deepEqual(
      [await figure("chat", "Last delivery"), await figure("bot", "Last claim")],
      ["None yet", "Never"],
    );

    await albumd.send(received({ text: "dies" }), received({ text: "waits", file: files.expiredPhoto() }));
    await albumd.failNextJob();
    await page.getByText("bot has 1 dead job.").waitFor();
    await page.getByText("albumd media retry --since 24h -w shop").waitFor();
    await eventuallyEqual(
      () => Promise.all([figure("chat", "Failed"), figure("bot", "Waiting")]),
      ["1", "1"],
    );
    for (const [name, label] of [
      ["chat", "Last delivery"],
      ["bot", "Last claim"],
      ["bot", "Oldest job"],
    ] as const) {
      assert.match((await figure(name, label)) ?? "", / ago$/);
    }

    await albumd.stop("intake", "SIGKILL");
    await page.getByText("Intake did not answer.").waitFor();
    assert.equal(await figure("chat", "Held"), "Unknown");
  },
);

scenario("the plot shows a quiet period that is too short", async ({ albumd, page, open, photo }) => {
  const albums = ["a", "b", "c"];
  await albumd.send(...albums.map((id) => photo(id, 1)));
  await until("all are decided", async () => (await albumd.queues.findJobs({})).jobs[2]);
  await albumd.send(...albums.map((id) => photo(id, 2)));
  await open();
  await page.getByRole("link", { name: "Status" }).click();

  await page.getByText("Raise workspaces.shop.quiet_period").waitFor();
  const pastTheLine = await page.locator(".plot .warn small:last-child").allTextContents();
  assert.equal(
    pastTheLine.reduce((sum, children) => sum + Number(children), 0),
    3,
  );
});
