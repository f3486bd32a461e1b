// Measures the console on a timeline of 10,000 albums, against the albumd that $ALBUMD names.
import type { Page } from "playwright-core";
import { Deployment } from "../e2e/support/deployment";
import { FileHost } from "../e2e/support/files";
import { drawPictures } from "../e2e/support/media";
import { launchChromium } from "../e2e/support/programs";
import { until } from "../e2e/support/until";
import { type Attachment, received } from "../e2e/support/webhooks";

const ALBUMS = 10_000;
const CHILDREN = 3;
/** The newest albums, which the scrolling passes over, have real pictures. */
const WITH_PICTURES = 300;
const SENDERS = 16;
const PATIENCE_MS = 600_000;
const ROWS = "main .rows > li";

const albumd = await Deployment.launch();
const files = await FileHost.launch();
const browser = await launchChromium();

function sendAlbum(n: number, file: Attachment): Promise<void> {
  const child = (index: number) =>
    received({
      from: `Customer ${n % 500}`,
      text: `Photo ${index}`,
      album: { id: `${n}`, index, total: CHILDREN },
      file,
    });
  return albumd.send(...Array.from({ length: CHILDREN }, (_, i) => child(i + 1)));
}

async function fill(picture: Attachment): Promise<void> {
  let next = 0;
  const sender = async () => {
    while (next < ALBUMS)
      await sendAlbum(next++, next > ALBUMS - WITH_PICTURES ? picture : { ...picture, url: undefined });
  };
  await Promise.all(Array.from({ length: SENDERS }, sender));
  await until(
    "albumd has caught up",
    async () => {
      const [newest] = (await albumd.albums.listAlbums({ pageSize: 1 })).albums;
      return Number(newest?.providerAlbumId) >= ALBUMS - SENDERS && Number(newest?.media?.ready) === CHILDREN;
    },
    PATIENCE_MS,
  );
}

function scrollToEnd(page: Page): Promise<unknown> {
  const hasAll = () =>
    page.locator("main .scroller").evaluate((scroller, count) => {
      scroller.scrollTop = scroller.scrollHeight;
      return scroller.querySelector(`[aria-setsize="${count}"]`) !== null;
    }, ALBUMS);
  return until("every album is loaded", hasAll, PATIENCE_MS);
}

/** Scrolls 40 pixels a frame from the top, and sums up the times between frames. */
async function scrollFrames(page: Page): Promise<string> {
  const gaps = await page.locator("main .scroller").evaluate(async (scroller) => {
    scroller.scrollTop = 0;
    const times: number[] = [];
    while (times.length <= 600) {
      times.push(await new Promise(requestAnimationFrame));
      scroller.scrollTop += 40;
    }
    return times.slice(1).map((time, i) => time - (times[i] ?? 0));
  });
  const at = (share: number) =>
    gaps.toSorted((a, b) => a - b)[Math.floor((gaps.length - 1) * share)]?.toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`;
}

async function timed(what: string, work: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  await work();
  console.log(`${what}: ${Math.round(performance.now() - start)} ms`);
}

try {
  const picture = files.photo((await drawPictures(browser, 1))(0));
  await timed(`Sending ${ALBUMS} albums`, () => fill(picture));
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const link = await albumd.signInLink({ seconds: 3600n });
  await timed("From the link to the first album", () =>
    page.goto(link).then(() => page.waitForSelector(ROWS)),
  );
  await timed("Paging to the last album", () => scrollToEnd(page));
  console.log(`Frames while scrolling: ${await scrollFrames(page)}`);

  let arrivals = 0;
  const traffic = setInterval(() => void sendAlbum(ALBUMS + arrivals++, picture), 200);
  const busy = await scrollFrames(page).finally(() => clearInterval(traffic));
  console.log(`The same while 5 albums a second arrive: ${busy}`);

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  console.log(
    `Cards drawn: ${await page.locator(ROWS).count()}; script heap: ${Math.round(usedSize / 1e6)} MB`,
  );
} finally {
  await browser.close();
  files.close();
  await albumd.close();
}
