import type { Page } from "playwright-core";
import { scenario, timelineOf } from "./support/scenario";
import { eventuallyEqual } from "./support/until";
import { deleted, received } from "./support/webhooks";

const NUMBER = "15550001234@s.whatsapp.net";
const results = (page: Page) => page.getByRole("region", { name: "Search results" });
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);

async function expectFound(page: Page, query: string, names: string[]): Promise<void> {
  await page.getByLabel("Search", { exact: true }).fill("");
  await results(page).waitFor({ state: "hidden" });
  await page.getByLabel("Search", { exact: true }).fill(query);
  await results(page).waitFor();
  await eventuallyEqual(() => results(page).locator(".name").allTextContents(), names);
}

scenario(
  "a customer is found beyond the loaded list, until they are erased",
  async ({ albumd, page, open }) => {
    await albumd.send(received({ from: "María <b>", chat: NUMBER, text: "Hola", sentAt: daysAgo(9) }));
    await albumd.sendToTopic(1, 5, "About frames");
    for (let n = 0; n < 60; n++) await albumd.send(received({ from: `Other ${n}`, text: "Hi" }));
    await open();

    await expectFound(page, "@night_owl", ["Print club"]);
    await expectFound(page, "maria", ["María <b>"]);
    await expectFound(page, "+1 555-000-1234", ["María <b>"]);
    await results(page).getByRole("link").click();
    await eventuallyEqual(() => timelineOf(page), [["Hola"]]);

    albumd.command("erase", "sender", NUMBER);
    await results(page).getByText("Nothing has that name, number or id.").waitFor();
  },
);

scenario("a provider's id leads to its message or its album", async ({ albumd, page, open, photo }) => {
  await albumd.send(photo("set-9", 1, 1, { sentAt: daysAgo(3) }));
  await albumd.send(
    received({ id: "3EB0A", text: "wanted", sentAt: daysAgo(2) }),
    received({ text: "later" }),
  );
  await open();

  await expectFound(page, "3EB0A", ["Customer 1042"]);
  await results(page).getByRole("link").click();
  await eventuallyEqual(() => timelineOf(page), [["set-9 1"], ["wanted"]]);
  await expectFound(page, "set-9", ["Customer 1042"]);
  await results(page).getByRole("link").click();
  await page.getByRole("complementary").getByText("set-9 1").waitFor();
});

scenario("a search keeps to the token's conversation", async ({ albumd, page, open }) => {
  await albumd.send(received({ from: "Anna One", text: "Hi" }), received({ from: "Anna Two", text: "Hi" }));
  await open({ conversationId: "anna-one" });
  await page.getByRole("article").waitFor();
  await expectFound(page, "anna", ["Anna One"]);
});

scenario("a timeline jumps to a date, and new messages stay out of it", async ({ albumd, page, open }) => {
  await albumd.send(
    ...[30, 20, 10].map((days) => received({ text: `${days} days ago`, sentAt: daysAgo(days) })),
  );
  await open();
  await page.getByRole("button", { name: "Jump to date" }).click();
  await page.getByLabel("Date", { exact: true }).fill(daysAgo(20).toLocaleDateString("sv"));
  await page.keyboard.press("Enter");
  await eventuallyEqual(() => timelineOf(page), [["30 days ago"], ["20 days ago"]]);

  await albumd.send(received({ text: "now" }), received({ text: "25 days ago", sentAt: daysAgo(25) }));
  await eventuallyEqual(() => timelineOf(page), [["30 days ago"], ["25 days ago"], ["20 days ago"]]);
  await page.getByRole("link", { name: "Show everything" }).click();
  await eventuallyEqual(async () => (await timelineOf(page)).at(-1), ["now"]);
});

scenario("a customer's name stays once the business has replied", async ({ albumd, page, open }) => {
  await albumd.send(
    received({ from: "Anna", chat: NUMBER, text: "Hi" }),
    received({ chat: NUMBER, isReply: true, text: "Hello" }),
  );
  await open();
  await page.getByRole("article").getByRole("link", { name: "Anna" }).waitFor();
  await page
    .getByRole("list", { name: "Conversations" })
    .getByRole("link", { name: /Anna.*Hello/ })
    .click();
  await page.reload();
  await page.getByRole("heading", { name: "Anna" }).waitFor();
});

scenario("a search result follows the deletion of its message", async ({ albumd, page, open }) => {
  await albumd.send(received({ id: "oops", text: "My PIN is 1234" }));
  await open();
  await expectFound(page, "customer 1042", ["Customer 1042"]);
  await results(page).getByText("My PIN is 1234").waitFor();
  await albumd.send(deleted("oops"));
  await eventuallyEqual(() => results(page).locator(".preview").allTextContents(), ["Deleted message"]);
});
