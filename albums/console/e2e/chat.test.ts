import assert from "node:assert/strict";
import { JobState } from "albumd/v1";
import type { Page } from "playwright-core";
import { faultsOf } from "./support/accessibility";
import { SECOND_CONSUMER } from "./support/deployment";
import {
  focusLabel,
  openChat,
  picturesIn,
  rowsOf,
  type Stage,
  scenario,
  timelineOf,
} from "./support/scenario";
import { fromMaria, fromStaff, MARIA, Providers, receipt, text } from "./support/sources";
import { eventuallyEqual } from "./support/until";

const TURNS = 'ordered = true\nturn_gap = "1ms"';
const PLACE = { latitude: 52.37, longitude: 4.89, name: "Print shop", address: "1 Canal Street" };
const VCARD = "BEGIN:VCARD\nVERSION:3.0\nFN:Ana Reyes\nTEL:+15550007777\nEND:VCARD";

/** Who each bubble is from, and on which half of the timeline it begins or ends. */
function sidesOf(page: Page): Promise<string[]> {
  return rowsOf(page).evaluateAll((rows) =>
    rows.map((row) => {
      const gap =
        (row.querySelector(".bubble")?.getBoundingClientRect().left ?? 0) - row.getBoundingClientRect().left;
      return `${row.ariaLabel}, ${gap < 1 ? "left" : "right"}`;
    }),
  );
}

scenario(
  "the customer, the bot and staff have their sides, and a reply its time and receipt",
  async (stage) => {
    const { albumd, page } = stage;
    const providers = await Providers.join(albumd, TURNS);
    await providers.deliver("meta", fromMaria(text("Is it in stock?")));
    const first = await providers.reply("<b>Yes</b>, in oak");
    await providers.deliver("meta", fromStaff(text("I can hold one for you")), fromMaria(text("Please do")));
    const second = await providers.reply("It is yours");
    await stage.open();
    await openChat(page, MARIA.name);

    const said = [
      "Is it in stock?",
      "<b>Yes</b>, in oak",
      "I can hold one for you",
      "Please do",
      "It is yours",
    ];
    await eventuallyEqual(() => page.locator(".bubble > p").allTextContents(), said);
    const [maria, bot] = [`Message from ${MARIA.name}, left`, "Message from Bot, right"];
    assert.deepEqual(await sidesOf(page), [maria, bot, "Message from Staff, right", maria, bot]);
    const answer = rowsOf(page, "in oak");
    assert.match(await answer.locator("footer").innerText(), /\d:\d\d.*Sent/s);
    for (const status of ["Delivered", "Read"]) {
      await providers.deliver("meta", receipt(first, status.toLowerCase()));
      await answer.getByText(status).waitFor();
    }
    await providers.deliver("meta", receipt(second, "failed", "Message undeliverable"));
    await rowsOf(page, "It is yours")
      .getByText(/Not delivered: .*Message undeliverable/)
      .waitFor();

    providers.refusal = "Re-engagement message";
    await providers.deliver("meta", fromMaria(text("Thanks")));
    await albumd.worker.reply({
      leaseId: (await albumd.claimJob()).leaseId,
      reply: { text: "You are welcome" },
    });
    await page.locator(".answer", { hasText: /You are welcome.*Not sent.*Re-engagement message/ }).waitFor();
  },
);

scenario("six messages with one timestamp stand in the order that the bot got", async (stage) => {
  const { albumd, page } = stage;
  const providers = await Providers.join(albumd, TURNS);
  const words = ["one", "two", "three", "four", "five", "six"];
  await stage.open();
  await providers.deliver("meta", fromMaria(...words.map((word) => text(word))));
  const job = await albumd.claimJob();
  assert.deepEqual(
    [job, ...job.restOfTurn].map(({ messages }) => messages[0]?.text),
    words,
  );

  for (const comesFrom of ["the feed", "a list"]) {
    if (comesFrom === "a list") await page.reload();
    await eventuallyEqual(async () => (await timelineOf(page)).flat(), words);
    await eventuallyEqual(() => page.locator(".conversation .preview").allTextContents(), ["six"]);
  }
});

/** For each source: its webhooks, and the words that each must show. */
function contents(): [source: string, body: object | string, shown: RegExp][] {
  let count = 0;
  const id = () => `${++count}`;
  const { latitude, longitude, name, address } = PLACE;
  const [place, contact] = [/Print shop.*1 Canal Street.*52\.37000, 4\.89000/s, /Ana Reyes.*\+15550007777/s];
  const [choice, order] = [/Picked\s+Oak frame/, /Order.*Two mugs/s];
  const telegram = (members: object) => ({
    update_id: count,
    message: { message_id: +id(), date: 1, chat: { id: 7, type: "private" }, from: { id: 7 }, ...members },
  });
  const line = (members: object) => ({
    destination: "bot",
    events: [
      { webhookEventId: id(), timestamp: Date.now(), source: { type: "user", userId: "U7" }, ...members },
    ],
  });
  const twilio = (fields: Record<string, string>) =>
    `${new URLSearchParams({ MessageSid: id(), To: "whatsapp:+100", From: "whatsapp:+200", ...fields })}`;
  const evolution = (message: object) => ({
    event: "messages.upsert",
    instance: "shop",
    data: { key: { id: id(), remoteJid: "200@s.whatsapp.net" }, message },
  });
  const waha = (_data: object) => ({
    event: "message",
    session: "store",
    payload: { id: `false_200@c.us_${id()}`, _data },
  });
  const unifyport = (message: object) => ({
    id: id(),
    type: "message.received",
    provider: "whatsapp",
    account_id: "shop",
    data: { conversation: { id: "200@lid" }, sender: { id: "200@lid" }, message: { id: id(), ...message } },
  });
  const generic = (data: object) => ({
    type: "message.received",
    timestamp: new Date().toISOString(),
    data: { account_id: "shop", conversation_id: "7", message_id: id(), ...data },
  });
  const card = { name: { formatted_name: "Ana Reyes" }, phones: [{ phone: "+15550007777" }] };
  const items = [{ product_retailer_id: "mug", quantity: 2 }];
  return [
    [
      "meta",
      fromMaria({ type: "interactive", interactive: { button_reply: { id: "o", title: "Oak frame" } } }),
      choice,
    ],
    ["meta", fromMaria({ type: "location", location: PLACE }), place],
    ["meta", fromMaria({ type: "contacts", contacts: [card] }), contact],
    [
      "meta",
      fromMaria({ type: "order", order: { text: "Gift wrap", product_items: items } }),
      /Order.*Gift wrap.*2 × mug/s,
    ],
    [
      "forum",
      telegram({
        date: Math.ceil(Date.now() / 1000),
        location: PLACE,
        venue: { location: PLACE, title: name, address },
      }),
      place,
    ],
    ["line", line({ type: "postback", postback: { data: "frame=oak" } }), /Picked\s+frame=oak/],
    [
      "line",
      line({ type: "message", message: { id: id(), type: "location", ...PLACE, title: name } }),
      place,
    ],
    ["twilio", twilio({ Body: "Oak frame", ButtonText: "Oak frame", ButtonPayload: "o" }), choice],
    [
      "twilio",
      twilio({ Latitude: `${latitude}`, Longitude: `${longitude}`, Label: name, Address: address }),
      place,
    ],
    ["evolution", evolution({ contactMessage: { displayName: "Ana Reyes", vcard: VCARD } }), contact],
    ["evolution", evolution({ orderMessage: { orderTitle: "Two mugs" } }), order],
    ["waha", waha({ type: "location", lat: latitude, lng: longitude, loc: `${name}\n${address}` }), place],
    ["waha", waha({ type: "order", orderTitle: "Two mugs" }), order],
    ["chat", unifyport({ type: "contact", contacts: [{ vcard: VCARD }] }), contact],
    ["chat", unifyport({ type: "order", order: { title: "Two mugs" } }), order],
    ["generic", generic({ choice: { id: "o", title: "Oak frame" } }), choice],
  ];
}

scenario(
  "choices, places, contacts and orders show their content, from every kind of source",
  async (stage) => {
    const { albumd, page } = stage;
    const providers = await Providers.join(albumd);
    await page.setViewportSize({ width: 1360, height: 3000 });
    await stage.open();
    for (const [source, body, shown] of contents()) {
      const before = await page
        .locator(".rows > li:has(article)")
        .evaluateAll((rows) => rows.map((row) => row.dataset.key));
      await providers.deliver(source, body);
      const added = page.locator(
        `.rows > li${before.map((key) => `:not([data-key="${key}"])`).join("")} .bubble`,
      );
      assert.match(await added.innerText(), shown, source);
    }
    const map = await page.getByRole("link", { name: "52.37000" }).first().getAttribute("href");
    assert.match(map ?? "", /mlat=52\.37&mlon=4\.89/);
  },
);

scenario("a quote shows its message and leads to it, however far back that is", async (stage) => {
  const { albumd, page } = stage;
  const providers = await Providers.join(albumd);
  const ago = (seconds: number) => `${Math.floor(Date.now() / 1000) - seconds}`;
  const between = Array.from({ length: 300 }, (_, n) =>
    text(`line ${n}.`, { id: `${n}`, timestamp: ago(500) }),
  );
  const quoting = (id: string, words: string) => text(words, { context: { id } });
  await providers.deliver(
    "meta",
    fromMaria(text("The oak one", { id: "far", timestamp: ago(900) }), ...between),
    fromMaria(quoting("far", "As I said"), quoting("285", "And this"), quoting("unknown", "And that")),
  );
  await stage.open();
  await openChat(page, MARIA.name);
  await rowsOf(page, "And that").getByText("albumd does not have this message.").waitFor();
  const marked = () => page.locator("article[aria-current]:focus .text").allTextContents();

  const address = page.url();
  await rowsOf(page, "And this").getByRole("link", { name: "line 285." }).press("Enter");
  await eventuallyEqual(marked, ["line 285."]);
  assert.equal(page.url(), address);
  await page.keyboard.press("End");
  await rowsOf(page, "As I said").getByRole("link", { name: "The oak one" }).click();
  await eventuallyEqual(marked, ["The oak one"]);
  await page.goBack();
  await rowsOf(page, "As I said").waitFor();
});

scenario("a pause shows, and the keyboard sets and ends it", async (stage) => {
  const { albumd, page } = stage;
  const providers = await Providers.join(albumd, `${TURNS}\npause_after_staff = "30m"`);
  await providers.deliver("meta", fromMaria(text("A person, please")));
  await stage.open();
  await openChat(page, MARIA.name);
  const notice = page.getByText("The bot is paused until");
  const pausedFor = async () => {
    const end = (await albumd.albums.listConversations({})).conversations[0]?.pausedUntil;
    return end && Math.round((Number(end.seconds) - Date.now() / 1000) / 600) * 10;
  };

  await page.getByRole("button", { name: "Pause bot" }).press("Enter");
  await page.getByRole("button", { name: "2 hours" }).press("Enter");
  await notice.waitFor();
  await page.getByText("For the pause of this conversation to end.").waitFor();
  assert.equal(await pausedFor(), 120);
  await page.locator("button:focus", { hasText: "Resume bot" }).waitFor();
  await page.keyboard.press("Enter");
  await notice.waitFor({ state: "hidden" });
  await page.getByText("For a free worker.").waitFor();
  assert.equal(await pausedFor(), undefined);

  await providers.deliver("meta", fromStaff(text("Here I am")));
  await notice.waitFor();
  await rowsOf(page, "A person, please").getByText("Staff answered first.").waitFor();
});

scenario("with two consumers, a pause is for the chosen one, and the other keeps its jobs", async (stage) => {
  const { albumd, page } = stage;
  const providers = await Providers.join(albumd, SECOND_CONSUMER);
  await providers.deliver("meta", fromMaria(text("A person, please")));
  await stage.open();
  await openChat(page, MARIA.name);
  await page.setViewportSize({ width: 360, height: 900 });

  await page.getByRole("button", { name: "Pause bot" }).click();
  assert.ok(await page.getByRole("button", { name: "2 hours" }).isDisabled());
  await page.getByLabel("Consumer to pause").selectOption("bot");
  assert.deepEqual(await faultsOf(page), []);
  await page.getByRole("button", { name: "2 hours" }).click();
  await page.getByText("A consumer is paused until").waitFor();

  await providers.deliver("meta", fromStaff(text("Here I am")));
  await page.getByText("Staff answered first.").waitFor();
  const { jobs } = await albumd.queues.findJobs({ state: JobState.WAITING });
  assert.deepEqual(
    jobs.map(({ consumer }) => consumer),
    ["archive"],
  );
  await page.getByRole("button", { name: "Resume all" }).click();
  await page.getByText("is paused until").waitFor({ state: "hidden" });
});

scenario("a token that only reads sees a pause, and cannot end it", async (stage) => {
  const { albumd, page } = stage;
  const providers = await Providers.join(albumd, 'pause_after_staff = "30m"');
  await providers.deliver("meta", fromMaria(text("Hello")), fromStaff(text("Here I am")));
  await stage.open({ workQueues: false });
  await openChat(page, MARIA.name);
  await page.getByText("The bot is paused until").waitFor();
  assert.equal(await page.getByRole("button", { name: /bot$/ }).count(), 0);
});

scenario("a conversation that is opened by its customer's number follows what comes", async (stage) => {
  const { albumd, page } = stage;
  const providers = await Providers.join(albumd);
  await providers.deliver("meta", fromMaria(text("Hello")));
  await stage.open();
  await openChat(page, MARIA.name);
  await page.goto(page.url().replace(MARIA.userId, MARIA.number));
  await page.reload();
  await page.getByText(`+${MARIA.number} · ${MARIA.userId}`).waitFor();
  await providers.deliver("meta", fromMaria(text("Anyone?")));
  await eventuallyEqual(() => timelineOf(page), [["Hello"], ["Anyone?"]]);
});

/** A conversation with something of everything. */
async function fill({ albumd, picture }: Stage): Promise<void> {
  const providers = await Providers.join(albumd, `${TURNS}\npause_after_staff = "30m"`);
  const photos = [providers.photo(picture, "The hall"), providers.photo(picture)];
  await providers.deliver("meta", fromMaria(...photos, { type: "location", location: PLACE }));
  const read = await providers.reply("Which frame?");
  const picked = { type: "button", button: { payload: "o", text: "Oak" }, context: { id: read } };
  await providers.deliver("meta", receipt(read, "read"), fromMaria(picked));
  const lost = await providers.reply("long".repeat(40));
  await providers.deliver(
    "meta",
    receipt(lost, "failed", "Message undeliverable"),
    fromStaff(text("I will call you")),
  );
}

scenario(
  "a chat gives the phone number and passes axe's checks, at any width and in the dark",
  async (stage) => {
    const { page } = stage;
    await fill(stage);
    await stage.open();
    await openChat(page, MARIA.name);
    await page.getByText("The bot is paused until").waitFor();
    await page.getByText("Not delivered").waitFor();
    await eventuallyEqual(() => picturesIn(page.getByRole("main")), 2);

    for (const width of [1360, 360]) {
      await page.setViewportSize({ width, height: 1100 });
      const ids = page.getByRole("main").getByText(`+${MARIA.number} · ${MARIA.userId}`);
      const isWhole = (line: Element) =>
        line.scrollWidth <= line.clientWidth && line.scrollHeight <= line.clientHeight;
      assert.ok(await ids.evaluate(isWhole), `the ids are cut off at ${width} pixels`);
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        assert.deepEqual(await faultsOf(page), [], `${width} pixels, ${colorScheme}`);
      }
    }
    await page.getByRole("button", { name: "Resume bot" }).click();
    await page.getByRole("button", { name: "Pause bot" }).click();
    assert.deepEqual(await faultsOf(page), []);
    await rowsOf(page).last().press("ArrowUp");
    await eventuallyEqual(() => focusLabel(page), "Message from Bot");
  },
);
