import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { MediaState } from "albumd/v1";
import type { Request } from "playwright-core";
import { faultsOf } from "./support/accessibility";
import { recordVideo, silence } from "./support/media";
import { answerNextJob, focusLabel, picturesIn, rowsOf, scenario, timelineOf } from "./support/scenario";
import { eventuallyEqual, until } from "./support/until";
import { edited, received } from "./support/webhooks";

scenario(
  "video and audio play, and a document downloads",
  async ({ albumd, browser, files, page, open, photo }) => {
    const invoice = Buffer.from("Invoice 1042");
    await albumd.send(
      photo("mixed", 1, 3, { file: files.offer("video", "video/webm", await recordVideo(browser)) }),
      photo("mixed", 2, 3, { file: files.offer("audio", "audio/wav", silence()) }),
      photo("mixed", 3, 3, { file: files.offer("document", "text/plain", invoice) }),
    );
    await open();

    for (const name of ["Play mixed 1", "Audio"]) {
      await page.getByRole("button", { name }).click();
      const player = page.getByRole("dialog").locator("video, audio");
      await until(`"${name}" plays`, () =>
        player.evaluate((media: HTMLMediaElement) => media.currentTime > 0),
      );
      await page.getByRole("button", { name: "Close" }).click();
    }

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download" }).click(),
    ]);
    assert.deepEqual(await readFile(await download.path()), invoice);
    assert.deepEqual(await faultsOf(page), []);
  },
);

scenario(
  "the keyboard reaches a conversation, its pictures and an album's detail",
  async ({ albumd, page, open, photo }) => {
    await albumd.send(photo("vase", 1, 2), photo("vase", 2, 2), photo("other", 1, 1, { from: "Customer 7" }));
    await open();
    await eventuallyEqual(() => picturesIn(page.getByRole("main")), 3);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };

    await page.getByLabel("Search", { exact: true }).focus();
    await press("Tab", "ArrowDown", "Enter");
    await page.getByRole("heading", { name: "Customer 1042" }).waitFor();
    await page.getByRole("button", { name: "Pause bot" }).waitFor();
    await eventuallyEqual(() => picturesIn(page.getByRole("main")), 2);
    await press("Tab", "Tab", "Tab", "Tab", "Enter");
    await page.getByRole("dialog").getByText("vase 1").waitFor();
    await press("ArrowRight");
    await page.getByRole("dialog").getByText("vase 2").waitFor();
    await eventuallyEqual(() => picturesIn(page.getByRole("dialog")), 1);
    await press("Escape");
    await eventuallyEqual(() => focusLabel(page), "View vase 1");

    await press("Shift+Tab", "Enter");
    await page.getByRole("complementary").locator(":focus").waitFor();
    await press("Escape");
    await page.getByRole("complementary").waitFor({ state: "hidden" });
    await eventuallyEqual(() => focusLabel(page), "Album, 2 of 2 from Customer 1042");
  },
);

scenario("a phone shows one pane at a time, and none is too wide", async ({ albumd, page, open, photo }) => {
  await page.setViewportSize({ width: 360, height: 720 });
  await albumd.send(photo("shelf", 1, 5, { text: "long".repeat(80) }), photo("shelf", 2, 5));
  await open();
  const shows = async (pane: string) => {
    await eventuallyEqual(
      () => page.locator(".pane:visible").evaluateAll((all) => all.map((one) => one.tagName)),
      [pane],
    );
    const isTooWide = page
      .locator("html, .scroller:visible")
      .evaluateAll((all) => all.some((one) => one.scrollWidth > 360));
    assert.equal(await isTooWide, false);
  };

  await shows("NAV");
  await page.getByRole("link", { name: "Customer 1042" }).click();
  await page.getByText("2 of 5").waitFor();
  await shows("MAIN");
  await page.getByRole("link", { name: "Details" }).click();
  await page.getByText("3 announced messages have not arrived").waitFor();
  await shows("ASIDE");
  await page.getByRole("link", { name: "Close detail" }).click();
  await page.getByRole("link", { name: "Back to conversations" }).click();
  await shows("NAV");
});

scenario(
  "the viewer zooms, and Back closes it and returns the focus",
  async ({ albumd, page, open, photo }) => {
    await albumd.send(photo("clock", 1, 1));
    await open();
    const [address, viewer] = [page.url(), page.getByRole("dialog")];
    await page.getByRole("button", { name: "View clock 1" }).click();
    const width = async () => (await viewer.locator("img").boundingBox())?.width ?? 0;
    const fitted = await width();
    await viewer.getByRole("button", { name: "Zoom" }).click();
    await until("the picture is larger", async () => (await width()) > 2 * fitted);

    await page.goBack();
    await viewer.waitFor({ state: "hidden" });
    assert.equal(page.url(), address);
    await eventuallyEqual(() => focusLabel(page), "View clock 1");
  },
);

scenario("the viewer keeps the focus through two zooms and a step", async ({ albumd, page, open, photo }) => {
  await albumd.send(photo("clock", 1, 3), photo("clock", 2, 3), photo("clock", 3, 3));
  await open();
  await eventuallyEqual(() => picturesIn(page.getByRole("main")), 3);
  await page.getByRole("button", { name: "View clock 1" }).click();
  const viewer = page.getByRole("dialog");
  await viewer.getByRole("button", { name: "Zoom" }).click();
  await viewer.getByRole("button", { name: "Zoom", pressed: true }).click();
  await page.keyboard.press("ArrowRight");
  await viewer.getByText("2 / 3").waitFor();
  assert.equal(await focusLabel(page), "Zoom");

  // This link is another one for each file.
  await viewer.getByRole("link", { name: "Download" }).focus();
  for (const place of ["3 / 3", "1 / 3"]) {
    await page.keyboard.press("ArrowRight");
    await viewer.getByText(place).waitFor();
  }
});

scenario("photos with no album read as one group, and a late or edited one is marked", async (stage) => {
  const { albumd, page } = stage;
  const sentAt = new Date(Date.now() - 5_000);
  const lone = (n: number, from?: string) =>
    stage.photo("rug", n, undefined, { album: undefined, sentAt, from });
  await albumd.send(lone(1), lone(9, "Customer 7"), lone(2));
  // Their jobs go out in the order that their files come, so the first may be the other customer's.
  for (let left = 2; left > 0; left--) await answerNextJob(albumd, "A fine rug");
  await albumd.send(lone(3), edited("rug-2", "the blue one"), received({ text: "And this?" }));
  await albumd.send(stage.photo("rug", 4, undefined, { album: undefined }));
  await stage.open();

  const shown = [["rug 1", "the blue one", "rug 3"], ["rug 9"], ["And this?"], ["rug 4"]];
  await eventuallyEqual(() => timelineOf(page), shown);
  await eventuallyEqual(
    () => rowsOf(page, "rug 1").locator(".marks").allTextContents(),
    ["", "Edited", "Late"],
  );
  await eventuallyEqual(() => picturesIn(rowsOf(page, "rug 1")), 3);
  await page.getByRole("button", { name: "View rug 1" }).click();
  for (const caption of ["the blue one", "rug 3", "rug 1"]) {
    await page.keyboard.press("ArrowRight");
    await page.getByRole("dialog").getByText(caption).waitFor();
  }

  const question = "Would this one fit a hallway of four metres by one, and can it be washed?";
  await albumd.send(edited("rug-1", question));
  await eventuallyEqual(
    () => rowsOf(page, "rug 3").locator(".text").allTextContents(),
    [question, "the blue one", "rug 3"],
  );
});

scenario("a photo that is opened while albumd is down says so, and loads on its return", async (stage) => {
  const { albumd, page } = stage;
  await albumd.send(stage.photo("mirror", 1, 1));
  // This keeps the picture out of the browser's cache.
  await page.route("**/media/**", (route) => route.abort());
  await stage.open();
  await page.getByText("No preview").waitFor();
  await albumd.stop("albums", "SIGKILL");
  await page.unrouteAll();

  await page.getByRole("button", { name: /Offline|No preview/ }).click();
  await page.getByRole("dialog").getByText("Offline.").waitFor();
  await albumd.start("albums");
  await eventuallyEqual(() => picturesIn(page.getByRole("dialog")), 1);
});

scenario("a location, a contact and a failed file are put in plain words", async ({ albumd, page, open }) => {
  const location = received({});
  Object.assign(location.data, { message: { id: "place", type: "location", direction: "inbound" } });
  const contact = received({});
  Object.assign(contact.data, { message: { id: "card", type: "contact", direction: "inbound" } });
  await albumd.send(
    location,
    contact,
    received({ file: { type: "image", mimetype: "image/png", url: "no link" } }),
  );
  await open();
  await page.getByRole("article").getByText("Location", { exact: true }).waitFor();
  await page.getByRole("article").getByText("Contact", { exact: true }).waitFor();
  await page.getByRole("article").getByText("The link is not a web address").waitFor();
});

scenario(
  "a tile loads a thumbnail, and only the viewer the whole photo",
  async ({ albumd, page, open, photo }) => {
    await albumd.send(photo("frame", 1, 1));
    await open();
    const widthIn = (role: "main" | "dialog") =>
      page
        .getByRole(role)
        .locator("img")
        .first()
        .evaluate((one: HTMLImageElement) => one.naturalWidth);
    await eventuallyEqual(() => widthIn("main"), 640);
    await page.getByRole("button", { name: "View frame 1" }).click();
    await eventuallyEqual(() => widthIn("dialog"), 800);
  },
);

scenario("of many photos, those in view load first", async ({ albumd, files, page, picture, open }) => {
  await albumd.send(...Array.from({ length: 30 }, () => received({ file: files.photo(picture) })));
  await until("all are stored", async () => {
    const { messages } = await albumd.albums.listMessages({});
    return messages.filter(({ attachments }) => attachments[0]?.state === MediaState.READY).length === 30;
  });
  await page.setViewportSize({ width: 1360, height: 600 });
  // No picture is answered, so only the first two begin to load.
  const unanswered = new Set<Request>();
  await page.route("**/media/**", (route) => void unanswered.add(route.request()));
  page.on("requestfailed", (request) => unanswered.delete(request));
  await open();
  const areInView = (all: Element[]) => all.map((one) => one.getBoundingClientRect().bottom > 0);
  const loading = () => page.locator(".face img[src]").evaluateAll(areInView);
  await eventuallyEqual(loading, [true, true]);

  // The chat draws its own pictures, and the two that have left the page make room for them.
  await page.getByRole("list", { name: "Conversations" }).getByRole("link").last().click();
  await page.getByRole("heading", { name: "All activity" }).waitFor({ state: "detached" });
  await eventuallyEqual(async () => [await loading(), unanswered.size], [[true, true], 2]);
});

scenario("a PDF with no name downloads with its extension", async ({ albumd, files, page, open }) => {
  const file = files.offer("document", "application/pdf", Buffer.from("%PDF-1.7"));
  await albumd.send(received({ file: { ...file, metadata: undefined } }));
  await open();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  assert.equal(download.suggestedFilename(), "file.pdf");
});
