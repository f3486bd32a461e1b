// Takes docs/console.png from the albumd that $ALBUMD names.
import { Deployment } from "../e2e/support/deployment";
import { FileHost } from "../e2e/support/files";
import { drawPictures } from "../e2e/support/media";
import { launchChromium } from "../e2e/support/programs";
import { until } from "../e2e/support/until";
import { type Post, received } from "../e2e/support/webhooks";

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
try {
  const picture = await drawPictures(browser, 12);
  let count = 0;
  const photo = (from: string, album: Post["album"], text: string) =>
    received({ id: `3EB0${7410 + count}`, from, album, text, file: files.photo(picture(count++)) });

  for (const [i, [from, text]] of EARLIER.entries()) {
    await albumd.send(received({ from, text, sentAt: new Date(Date.now() - (i + 1) ** 2 * 190_000) }));
  }
  const prints = ["Sunset, for the hallway", "The lake in A2", "Green hills", "Night sky, framed"];
  for (const [i, text] of prints.entries()) {
    await albumd.send(photo("Customer 1042", { id: "prints", index: i + 1 }, text));
  }
  await until("the album is decided", async () => {
    const [album] = (await albumd.albums.listAlbums({})).albums;
    return album && (await albumd.albums.getAlbum({ key: { case: "id", value: album.id } })).decisions.length;
  });
  await albumd.send(photo("Customer 1042", { id: "prints", index: 5 }, "And the dunes too"));
  for (const [i, text] of ["Cover photo", "First page", "Second page"].entries()) {
    await albumd.send(photo("Customer 2207", { id: "book", index: i + 1, total: 4 }, text));
  }

  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: 1.25,
    locale: "en-GB",
  });
  await page.goto(await albumd.signInLink());
  await page.getByRole("article", { name: "5 items" }).getByRole("link", { name: "Details" }).click();
  await page.getByText("Late: sent to review").waitFor();
  await page.getByRole("link", { name: "Review queue 1" }).waitFor();
  await page.waitForFunction(() => document.querySelectorAll(".face img").length === 13);
  await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "../../docs/console.png" });
} finally {
  await browser.close();
  files.close();
  await albumd.close();
}
