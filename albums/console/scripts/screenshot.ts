// Takes docs/console.png from the albumd that $ALBUMD names.
import { Deployment } from "../e2e/support/deployment";
import { FileHost } from "../e2e/support/files";
import { drawPictures } from "../e2e/support/media";
import { launchChromium } from "../e2e/support/programs";
import { type Post, received } from "../e2e/support/webhooks";
import { SendResult } from "../src/gen/albumd/v1/work_service_pb";

const EARLIER = [
  ["Customer 3318", "Thanks, that is all for today"],
  ["Driver 27", "Delivered to the side entrance"],
  ["Customer 2764", "Can I send the receipt later?"],
  ["Warehouse North", "Pallet 14 is ready for pickup"],
  ["Customer 1593", "Is the larger frame in stock?"],
  ["Customer 4086", "The print looks great on the wall"],
  ["Driver 12", "Running ten minutes late"],
  ["Customer 2251", "Matte paper, please"],
];

const albumd = await Deployment.launch();
const files = await FileHost.launch();
const browser = await launchChromium();
async function answer(note: string): Promise<void> {
  const { leaseId } = await albumd.claimJob();
  await albumd.worker.beginSend({ leaseId });
  await albumd.worker.endSend({ leaseId, result: SendResult.SENT, note });
}

try {
  await albumd.reconfigure((text) => `${text}ordered = true\nturn_gap = "1s"`);
  const picture = await drawPictures(browser, 12);
  let count = 0;
  const photo = (from: string, album: Post["album"], text: string) =>
    received({
      id: `3EB0${7410 + count}`,
      from,
      album,
      text,
      file: files.photo(picture((count++ + 9) % 12)),
    });

  for (const [i, [from, text]] of EARLIER.entries()) {
    await albumd.send(received({ from, text, sentAt: new Date(Date.now() - (i + 1) ** 2 * 190_000) }));
  }
  for (const [i, text] of ["Cover photo", "First page", "Second page"].entries()) {
    await albumd.send(photo("Customer 2207", { id: "book", index: i + 1, total: 4 }, text));
  }
  for (const _ of EARLIER) await answer("Noted, thank you.");

  const prints = ["Sunset, for the hallway", "The lake in A2", "Green hills"];
  for (const [i, text] of prints.entries()) {
    await albumd.send(photo("Customer 1042", { id: "prints", index: i + 1 }, text));
  }
  await albumd.send(received({ text: "What would these cost, framed?" }));
  await answer("84 euros for the three, framed in oak. They can be with you on Friday.");
  await albumd.send(photo("Customer 1042", { id: "prints", index: 4 }, "And the night sky too"));

  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: 1.25,
    locale: "en-GB",
  });
  await page.goto(await albumd.signInLink());
  await page.getByRole("article", { name: "4 items" }).getByRole("link", { name: "Details" }).click();
  await page.getByText("Late: sent to review").waitFor();
  await page.getByRole("link", { name: "Review queue 1" }).waitFor();
  await page.getByRole("main").getByText("Hand it to bot").waitFor();
  await page.waitForFunction(
    () => [...document.images].filter((image) => image.closest(".face") && image.naturalWidth).length === 11,
  );
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "../../docs/console.png" });
} finally {
  await browser.close();
  files.close();
  await albumd.close();
}
