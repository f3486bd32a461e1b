import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { picturesIn, rowsOf, scenario, timelineOf } from "./support/scenario";
import { eventuallyEqual, until } from "./support/until";
import { deleted, received } from "./support/webhooks";

scenario("an album fills in live, and a late child joins it", async ({ albumd, page, open, photo }) => {
  await open();
  await page.getByText("Waiting for the first message").waitFor();
  const card = page.getByRole("article");

  await albumd.send(photo("sofa", 3, 3));
  await card.getByText("1 of 3").waitFor();
  await card.getByText("Collecting", { exact: true }).waitFor();
  assert.equal(await card.getByText("Not arrived").count(), 2);

  await albumd.send(photo("sofa", 1, 3), photo("sofa", 1, 3), photo("sofa", 2, 3));
  await card.getByText("3 of 3").waitFor();
  await card.getByText("Collecting", { exact: true }).waitFor({ state: "hidden" });
  assert.deepEqual(await timelineOf(page), [["sofa 1", "sofa 2", "sofa 3"]]);
  await eventuallyEqual(() => picturesIn(card), 3);

  await card.getByRole("link", { name: "Details" }).click();
  const chapters = page.getByRole("complementary").locator(".chapter");
  await chapters.getByText("The count matched the announced total.").waitFor();

  await albumd.send(photo("sofa", 4, 3));
  await card.getByText("4 of 3").waitFor();
  await card.getByText("More than announced").waitFor();
  await eventuallyEqual(
    () => chapters.locator(".text, strong").allTextContents(),
    ["sofa 3", "sofa 1", "sofa 2", "First decision", "sofa 4", "Late: sent to review"],
  );
  assert.doesNotMatch(await page.locator("body").innerText(), /complete/i);
});

for (const signal of ["SIGTERM", "SIGKILL"] as const) {
  scenario(
    `after ${signal} and a restart, nothing is missing or doubled`,
    async ({ albumd, page, open, photo }) => {
      await albumd.send(photo("lamp", 1, 3));
      await open();
      await eventuallyEqual(() => timelineOf(page), [["lamp 1"]]);
      const lists: string[] = [];
      page.on("request", (request) => request.url().endsWith("/ListMessages") && lists.push(request.url()));

      await albumd.stop("albums", signal);
      await page.getByText("You are offline.").waitFor();
      await albumd.send(
        photo("lamp", 2, 3),
        received({ text: "Hello?" }),
        photo("desk", 1, 2),
        photo("lamp", 1, 3),
      );
      await albumd.start("albums");
      await page.getByText("You are offline.").waitFor({ state: "hidden" });
      await albumd.send(photo("lamp", 3, 3));

      await eventuallyEqual(() => timelineOf(page), [["lamp 1", "lamp 2", "lamp 3"], ["Hello?"], ["desk 1"]]);
      await eventuallyEqual(() => picturesIn(page.getByRole("main")), 4);
      assert.deepEqual(lists, [], "the page resumes from its cursor");
    },
  );
}

scenario("markup in a caption or a name stays text", async ({ albumd, page, open, photo }) => {
  const text = `<img src=x onerror="document.title='run'"><script>document.title='run'</script> &amp;`;
  const from = "<marquee>Customer</marquee>";
  await open();
  await albumd.send(photo("odd", 1, 1, { text, from }));
  await eventuallyEqual(() => timelineOf(page), [[text]]);

  await page.getByRole("list", { name: "Conversations" }).getByText(from).click();
  await page.getByRole("heading", { name: from }).waitFor();
  await page.getByRole("link", { name: "Details" }).click();
  await page.getByRole("complementary").getByRole("button", { name: "View" }).click();
  await page.getByRole("dialog").getByText(text).waitFor();
  assert.equal(await page.locator("body script, marquee, [onerror]").count(), 0);
  assert.equal(await page.title(), "albumd");
});

scenario("each file shows its state", async ({ albumd, files, page, picture, open, photo }) => {
  const gate = new EventEmitter();
  await open();
  await albumd.send(
    photo("rug", 1, 3, { file: files.photo(once(gate, "open").then(() => picture)) }),
    photo("rug", 2, 3, { file: files.expiredPhoto() }),
    photo("rug", 3, 3, { file: { type: "image", mimetype: "image/png" } }),
  );
  const tiles = page.getByRole("figure");
  await tiles.nth(0).getByText("Downloading").waitFor();
  await tiles.nth(1).getByText("The link had expired").waitFor();
  await tiles.nth(2).getByText("The provider gave no link").waitFor();
  gate.emit("open");
  await eventuallyEqual(() => picturesIn(tiles.nth(0)), 1);
});

scenario(
  "a deleted child keeps its place, and leaves the lightbox",
  async ({ albumd, page, open, photo }) => {
    await open();
    await albumd.send(photo("bed", 1, 2), photo("bed", 2, 2));
    await page.getByRole("button", { name: "View bed 2" }).click();
    await page.getByRole("dialog").waitFor();
    await albumd.send(deleted("bed-2"));
    await page.getByRole("figure").nth(1).getByText("Deleted").waitFor();
    assert.doesNotMatch(await page.locator("body").innerText(), /bed 2/);
    assert.equal(await page.getByRole("dialog").count(), 0);
  },
);

scenario("a standalone message that joins an album shows once", async ({ albumd, page, open, photo }) => {
  await open();
  await albumd.send(photo("door", 1, 2, { album: undefined }));
  await page.getByRole("article", { name: "Message" }).waitFor();
  await albumd.send(photo("door", 1, 2), photo("door", 2, 2));
  await eventuallyEqual(() => timelineOf(page), [["door 1", "door 2"]]);
});

scenario("a conversation shows only its own messages", async ({ albumd, page, open }) => {
  await albumd.send(
    received({ from: "Customer 11", text: "One" }),
    received({ from: "Customer 22", text: "Two" }),
  );
  await open();
  const names = page.getByRole("list", { name: "Conversations" }).locator(".name");
  await eventuallyEqual(() => names.allTextContents(), ["Customer 22", "Customer 11"]);
  await names.getByText("Customer 22").click();
  await albumd.send(
    received({ from: "Customer 22", text: "Three" }),
    received({ from: "Customer 11", text: "Four" }),
  );
  await eventuallyEqual(() => names.allTextContents(), ["Customer 11", "Customer 22"]);
  await eventuallyEqual(() => timelineOf(page), [["Two"], ["Three"]]);
  await page.getByRole("searchbox").fill("22");
  await eventuallyEqual(
    () => page.getByRole("navigation").locator(".name").allTextContents(),
    ["Customer 22"],
  );
});

scenario("the detail of a large album has every child", async ({ albumd, page, open, photo }) => {
  for (let index = 1; index <= 130; index++) await albumd.send(photo("big", index, 130, { file: undefined }));
  await open();
  await page.getByRole("link", { name: "119 more" }).click();
  await eventuallyEqual(() => page.locator(".arrival").count(), 130);
});

scenario("a long timeline opens at its latest, pages back, and holds still as more comes", async (stage) => {
  const { albumd, page } = stage;
  for (let n = 1; n <= 250; n++) await albumd.send(received({ text: `line ${n}.` }));
  await stage.open();
  const rows = page.getByRole("list", { name: "Timeline" }).getByRole("listitem");
  const isInView = (text: string) =>
    rowsOf(page, text).evaluateAll((found) =>
      found
        .map((row) => row.getBoundingClientRect())
        .some(({ top, bottom }) => top >= 0 && bottom <= innerHeight),
    );
  await until("the latest is in view", () => isInView("line 250."));
  await albumd.send(received({ text: "line 251." }));
  await until("a new message is followed", () => isInView("line 251."));

  await rowsOf(page).last().focus();
  await until("the first message is reached", async () => {
    await page.keyboard.press("Home");
    return isInView("line 1.");
  });
  await page.keyboard.press("ArrowDown");
  assert.ok((await rows.count()) < 50, "only the rows near the viewport are drawn");

  const focused = page.locator("article:focus");
  const place = await until("scrolling ends", async () => {
    const before = await focused.boundingBox();
    await page.screenshot();
    return before?.y === (await focused.boundingBox())?.y ? before : undefined;
  });
  await albumd.send(received({ text: "line 252." }));
  await eventuallyEqual(() => rows.first().getAttribute("aria-setsize"), "252");
  assert.equal((await focused.boundingBox())?.y, place.y);

  await page.getByRole("button", { name: "Latest" }).click();
  await until("the latest is in view again", () => isInView("line 252."));
  await page.getByRole("button", { name: "Latest" }).waitFor({ state: "hidden" });
});

scenario("a window that is made much taller is filled, in both lists", async ({ albumd, page, open }) => {
  for (let n = 1; n <= 70; n++) await albumd.send(received({ from: `Customer ${n}`, text: `line ${n}.` }));
  await page.setViewportSize({ width: 1360, height: 400 });
  await open();
  await rowsOf(page, "line 70.").waitFor();
  await page.setViewportSize({ width: 1360, height: 3000 });

  for (const name of ["Timeline", "Conversations"]) {
    const isFilled = (rows: Element[]) => {
      const view = rows[0]?.closest(".scroller")?.getBoundingClientRect();
      const [first, last] = [rows[0]?.getBoundingClientRect(), rows.at(-1)?.getBoundingClientRect()];
      return view && first && last && first.top < view.top + 40 && last.bottom > view.bottom - 40;
    };
    await until(`${name} is filled`, () =>
      page.getByRole("list", { name }).getByRole("listitem").evaluateAll(isFilled),
    );
  }
});

scenario("what an operator erases leaves the page", async ({ albumd, page, open, photo }) => {
  await albumd.send(
    photo("kept", 1, 2),
    photo("kept", 2, 2),
    photo("lone", 1, 1),
    received({ text: "Card number" }),
    received({ from: "Customer 77", text: "Forget me" }),
  );
  await open();
  await eventuallyEqual(
    () => timelineOf(page),
    [["kept 1", "kept 2"], ["lone 1"], ["Card number"], ["Forget me"]],
  );

  const { messages } = await albumd.albums.listMessages({});
  for (const { id, text } of messages) {
    if (["kept 2", "lone 1", "Card number"].includes(text)) albumd.command("erase", "message", id);
  }
  albumd.command("erase", "conversation", "whatsapp", "support-line", "customer-77");

  await eventuallyEqual(() => timelineOf(page), [["kept 1"]]);
  await eventuallyEqual(() => page.locator(".conversation .preview").allTextContents(), ["kept 1"]);
});
