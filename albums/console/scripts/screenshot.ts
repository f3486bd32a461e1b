// Takes docs/console.png from the albumd that $ALBUMD names.
import { Deployment } from "../e2e/support/deployment";
import { drawPictures } from "../e2e/support/media";
import { launchChromium } from "../e2e/support/programs";
import { fromMaria, fromStaff, MARIA, Providers, receipt, text } from "../e2e/support/sources";
import { received } from "../e2e/support/webhooks";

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
const browser = await launchChromium();

try {
  const providers = await Providers.join(
    albumd,
    'ordered = true\nturn_gap = "1ms"\npause_after_staff = "30m"',
  );
  const picture = await drawPictures(browser, 3);
  for (const [i, [from, text]] of EARLIER.entries()) {
    await albumd.send(received({ from, text, sentAt: new Date(Date.now() - (i + 1) ** 2 * 190_000) }));
    await albumd.worker.completeJob({ leaseId: (await albumd.claimJob()).leaseId });
  }

  const photos = ["Sunset, for the hallway", "The lake in A2", "Green hills"].map((caption, n) =>
    providers.photo(picture(n), caption),
  );
  await providers.deliver("meta", fromMaria(...photos, text("What would these cost, framed?")));
  const offer = await providers.reply("84 euros for the three. Oak or black frames?");
  const picked = { type: "button", button: { payload: "oak", text: "Oak" }, context: { id: offer } };
  await providers.deliver("meta", receipt(offer, "read"), fromMaria(picked));
  const promise = await providers.reply("Oak it is. They can be with you on Friday.");
  await providers.deliver(
    "meta",
    receipt(promise, "delivered"),
    fromStaff(text("I will bring them myself, María.")),
  );

  const page = await browser.newPage({
    viewport: { width: 1280, height: 920 },
    deviceScaleFactor: 1.25,
    locale: "en-GB",
  });
  await page.goto(await albumd.signInLink());
  await page.getByRole("navigation").getByRole("link", { name: MARIA.name }).click();
  await page.getByText("The bot is paused").waitFor();
  await page.getByText("Answered", { exact: true }).nth(1).waitFor();
  await page.getByRole("link", { name: "84 euros" }).waitFor();
  await page.waitForFunction(
    () => [...document.images].filter((image) => image.closest(".face") && image.naturalWidth).length === 3,
  );
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "../../docs/console.png" });
} finally {
  await browser.close();
  await albumd.close();
}
