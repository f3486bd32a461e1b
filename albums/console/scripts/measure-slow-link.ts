// Measures a first visit over 2 Mbit/s to a timeline of 4 MB photos, against the albumd that $ALBUMD names.
import { Deployment } from "../e2e/support/deployment";
import { FileHost } from "../e2e/support/files";
import { takePhoto } from "../e2e/support/media";
import { launchChromium } from "../e2e/support/programs";
import { until } from "../e2e/support/until";
import { received } from "../e2e/support/webhooks";

const ALBUMS = 30;
const CHILDREN = 4;
const LINK = { offline: false, latency: 50, downloadThroughput: 250_000, uploadThroughput: 250_000 };

const albumd = await Deployment.launch();
const files = await FileHost.launch();
const browser = await launchChromium();

try {
  const photo = await takePhoto(browser);
  const file = files.offer("image", "image/jpeg", photo);
  for (let n = 0; n < ALBUMS * CHILDREN; n++) {
    const id = `${Math.floor(n / CHILDREN)}`;
    await albumd.send(
      received({ from: `Customer ${id}`, album: { id, index: n % CHILDREN, total: CHILDREN }, file }),
    );
  }
  await until("every photo is stored", async () => {
    const { albums } = await albumd.albums.listAlbums({});
    return albums.filter(({ media }) => Number(media?.ready) === CHILDREN).length === ALBUMS;
  });

  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", LINK);
  const link = await albumd.signInLink();
  const start = performance.now();
  const report = (what: string) => console.log(`${what}: ${Math.round(performance.now() - start)} ms`);
  const hasPictures = (count: number) =>
    page.waitForFunction(
      (least) =>
        [...document.querySelectorAll<HTMLImageElement>(".tile img")].filter((img) => img.naturalWidth)
          .length >= least,
      count,
    );

  console.log(`Photos of ${(photo.length / 1e6).toFixed(1)} MB. From opening the link until`);
  await page.goto(link, { waitUntil: "commit" });
  await page.getByRole("article").first().waitFor();
  report("  the albums show");
  const openDetails = async () => {
    await page.getByRole("link", { name: "Details" }).last().click();
    await page.getByText("First decision").waitFor();
    report("  Details, pressed at once, has opened");
  };
  await Promise.all([
    openDetails(),
    hasPictures(CHILDREN).then(() => report(`  ${CHILDREN} pictures show`)),
    hasPictures(3 * CHILDREN).then(() => report(`  ${3 * CHILDREN} pictures show`)),
  ]);
} finally {
  await browser.close();
  files.close();
  await albumd.close();
}
