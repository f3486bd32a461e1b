// Measures the console on a conversation of 10,000 messages and a timeline of 10,000 albums, against the albumd that
// $ALBUMD names. The argument `conversation` or `albums` runs one of the two.

import { MediaState } from "albumd/v1";
import type { Page } from "playwright-core";
import { Deployment } from "../e2e/support/deployment";
import { FileHost } from "../e2e/support/files";
import { drawPictures } from "../e2e/support/media";
import { launchChromium } from "../e2e/support/programs";
import { until } from "../e2e/support/until";
import { type Attachment, received } from "../e2e/support/webhooks";

const MESSAGES = 10_000;
const OPENINGS = 9;
const ALBUMS = 10_000;
const CHILDREN = 3;
/** The newest albums, which the scrolling passes over, have real pictures. */
const WITH_PICTURES = 300;
const SENDERS = 16;
const PATIENCE_MS = 600_000;
const ROWS = "main .rows > li";

/** Each measure has its own. */
let albumd: Deployment;

async function inParallel(count: number, send: (n: number) => Promise<void>): Promise<void> {
  let next = 0;
  const sender = async () => {
    while (next < count) await send(next++);
  };
  await Promise.all(Array.from({ length: SENDERS }, sender));
}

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
  await inParallel(ALBUMS, (n) =>
    sendAlbum(n, n >= ALBUMS - WITH_PICTURES ? picture : { ...picture, url: undefined }),
  );
  await until(
    "albumd has caught up",
    async () => {
      const [newest] = (await albumd.albums.listAlbums({ pageSize: 1 })).albums;
      return Number(newest?.providerAlbumId) >= ALBUMS - SENDERS && Number(newest?.media?.ready) === CHILDREN;
    },
    PATIENCE_MS,
  );
}

function scrollToOldest(page: Page): Promise<unknown> {
  const hasAll = () =>
    page.locator("main .scroller").evaluate((scroller, count) => {
      scroller.scrollTop = 0;
      return scroller.querySelector(`[aria-setsize="${count}"]`) !== null;
    }, ALBUMS);
  return until("every album is loaded", hasAll, PATIENCE_MS);
}

/** Scrolls 40 pixels a frame from the latest, and sums up the times between frames. */
async function scrollFrames(page: Page): Promise<string> {
  const gaps = await page.locator("main .scroller").evaluate(async (scroller) => {
    scroller.scrollTop = scroller.scrollHeight;
    const times: number[] = [];
    while (times.length <= 600) {
      times.push(await new Promise(requestAnimationFrame));
      scroller.scrollTop -= 40;
    }
    return times.slice(1).map((time, i) => time - (times[i] ?? 0));
  });
  const at = (share: number) =>
    gaps.toSorted((a, b) => a - b)[Math.floor((gaps.length - 1) * share)]?.toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`;
}

async function duration(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

async function timed(what: string, work: () => Promise<unknown>): Promise<void> {
  console.log(`${what}: ${await duration(work)} ms`);
}

/** Every other message is the account's, and every tenth a photo. */
async function fillConversation(picture: Attachment, lastWords: string): Promise<void> {
  const start = Date.now() - MESSAGES * 60_000;
  await inParallel(MESSAGES - 1, (n) =>
    albumd.send(
      received({
        text: `Message ${n}`,
        isReply: n % 2 === 1,
        file: n % 10 === 0 ? picture : undefined,
        sentAt: new Date(start + n * 60_000),
      }),
    ),
  );
  await albumd.send(received({ text: lastWords }));
  const isWhole = async () => {
    const [conversation] = (await albumd.albums.listConversations({})).conversations;
    const { messages } = await albumd.albums.listMessages({ mediaState: MediaState.PENDING, pageSize: 1 });
    return Number(conversation?.messageCount) === MESSAGES && messages.length === 0;
  };
  await until("albumd has caught up", isWhole, PATIENCE_MS);
}

async function measureConversation(page: Page, picture: Attachment): Promise<void> {
  const lastWords = "The latest message";
  await timed(`Sending ${MESSAGES} messages`, () => fillConversation(picture, lastWords));
  const showsLatest = () =>
    page.waitForFunction(
      ([rows, words]) => {
        const last = [...document.querySelectorAll(rows)].at(-1);
        return last?.textContent.includes(words) && last.getBoundingClientRect().bottom <= innerHeight;
      },
      [ROWS, lastWords] as const,
    );
  await page.goto(await albumd.signInLink());

  const [presses, loads]: [number[], number[]] = [[], []];
  while (presses.length < OPENINGS) {
    await page.getByRole("link", { name: "Dead jobs" }).click();
    await page.getByText("No dead jobs").waitFor();
    presses.push(await duration(() => page.locator("a.conversation").click().then(showsLatest)));
    loads.push(await duration(() => page.reload({ waitUntil: "commit" }).then(showsLatest)));
  }
  for (const [start, times] of Object.entries({
    "a press in the list": presses,
    "loading the page": loads,
  })) {
    times.sort((a, b) => a - b);
    console.log(
      `From ${start} to the latest message: median ${times[OPENINGS >> 1]} ms, worst ${times.at(-1)} ms`,
    );
  }
}

async function measureAlbums(page: Page, picture: Attachment): Promise<void> {
  await timed(`Sending ${ALBUMS} albums`, () => fill(picture));
  const link = await albumd.signInLink({ seconds: 3600n });
  await timed("From the link to the latest album", () =>
    page.goto(link).then(() => page.waitForSelector(ROWS)),
  );
  await timed("Paging to the oldest album", () => scrollToOldest(page));
  console.log(`Frames while scrolling: ${await scrollFrames(page)}`);

  let arrivals = 0;
  const traffic = setInterval(() => void sendAlbum(ALBUMS + arrivals++, picture), 200);
  const busy = await scrollFrames(page).finally(() => clearInterval(traffic));
  console.log(`The same while 5 albums a second arrive: ${busy}`);

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  console.log(
    `Rows drawn: ${await page.locator(ROWS).count()}; script heap: ${Math.round(usedSize / 1e6)} MB`,
  );
}

const files = await FileHost.launch();
const browser = await launchChromium();
try {
  const picture = files.photo((await drawPictures(browser, 1))(0));
  for (const [name, measure] of Object.entries({
    conversation: measureConversation,
    albums: measureAlbums,
  })) {
    if ((process.argv[2] ?? name) !== name) continue;
    albumd = await Deployment.launch();
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await measure(page, picture).finally(() => Promise.all([page.close(), albumd.close()]));
  }
} finally {
  await browser.close();
  files.close();
}
