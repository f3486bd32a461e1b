// A source of every kind, and a stand-in for the WhatsApp Cloud API.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Deployment } from "./deployment";

const SECRET = "console-test-webhook-secret-0000002";

const sources = (api: string) =>
  Object.entries({
    meta: `verify_token = "console-test", access_token = "console-test", api_url = "${api}"`,
    line: `channel_id = "1", api_url = "${api}"`,
    twilio: `account_sid = "AC1", api_url = "${api}"`,
    evolution: `api_key = "console-test", api_url = "${api}"`,
    waha: `api_key = "console-test", api_url = "${api}"`,
    generic: `provider = "in-house"`,
  }).map(([kind, keys]) => {
    const secret = kind === "generic" ? `whsec_${btoa(SECRET)}` : SECRET;
    return `[workspaces.shop.sources.${kind}]\nkind = "${kind}"\nsecrets = ["${secret}"]\n${keys.replaceAll(", ", "\n")}\n\n`;
  });

/** The providers that a deployment lacks by default. Each one's source is named after its kind. */
export class Providers {
  /** While it is set, the Cloud API refuses every reply with these words. */
  refusal: string | undefined;
  /** While it is set, the Cloud API fails in a way that leaves each reply in doubt. */
  isFailing = false;
  /** The ids of the replies that the Cloud API has accepted. */
  readonly replyIds: string[] = [];
  readonly #photos = new Map<string, Buffer>();
  readonly #server = createServer((request, response) => {
    const [status, body] = this.#answer(request.resume());
    const type = Buffer.isBuffer(body) ? "image/png" : "application/json";
    response
      .writeHead(status, { "content-type": type })
      .end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  }).unref();

  private constructor(readonly albumd: Deployment) {}

  /** Adds them to a deployment, and these keys to its consumer `bot`. */
  static async join(albumd: Deployment, botKeys = ""): Promise<Providers> {
    const providers = new Providers(albumd);
    await once(providers.#server.listen(0, "127.0.0.1"), "listening");
    await albumd.stop("intake", "SIGKILL");
    await albumd.reconfigure((text) =>
      `${text}${botKeys}\n`
        .replace("[intake]", `$&\npublic_url = "http://127.0.0.1:${albumd.ports.intake}"`)
        .replace("[workspaces.shop.consumers.bot]", `${sources(providers.#url).join("")}$&`),
    );
    await albumd.start("intake");
    return providers;
  }

  /** Has `albumd send` sign these bodies and deliver them in order. A string is a form. */
  async deliver(source: string, ...bodies: (object | string)[]): Promise<void> {
    const files: string[] = [];
    for (const body of bodies) {
      const file = join(this.albumd.folder, `${randomUUID()}.${typeof body === "string" ? "form" : "json"}`);
      await writeFile(file, typeof body === "string" ? body : JSON.stringify(body));
      files.push(file);
    }
    this.albumd.command("send", "--workspace", "shop", "--source", source, ...files);
  }

  /** The content of a Cloud API message with this picture. */
  photo(picture: Buffer, caption?: string): Content {
    const id = `${1000 + this.#photos.size}`;
    this.#photos.set(id, picture);
    return { type: "image", image: { id, mime_type: "image/png", caption } };
  }

  get #url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  #answer({ url = "" }: IncomingMessage): [status: number, body: object] {
    const [, name = "", rest] = url.split(/[/?]/);
    const photo = this.#photos.get(name);
    if (photo) return [200, rest === "bytes" ? photo : { url: `${this.#url}/${name}/bytes` }];
    if (rest !== "messages") return [404, {}];
    if (this.isFailing) return [502, {}];
    if (this.refusal) return [400, { error: { code: 131047, message: this.refusal } }];
    const id = `wamid.reply${this.replyIds.length}`;
    this.replyIds.push(id);
    return [200, { messages: [{ id }] }];
  }
}

/** A Cloud API message's type, its content, and any member that is not to have its default. */
type Content = { type: string } & Record<string, unknown>;

export const MARIA = { name: "María Silva", number: "15550001234", userId: "US.13491208655302741918" };

export const text = (body: string, members?: object): Content => ({
  type: "text",
  text: { body },
  ...members,
});

const now = () => `${Math.floor(Date.now() / 1000)}`;

function cloudWebhook(field: string, value: object): object {
  const metadata = { phone_number_id: "106540352242922", display_phone_number: "15550009999" };
  return {
    object: "whatsapp_business_account",
    entry: [{ changes: [{ field, value: { metadata, ...value } }] }],
  };
}

/** One Cloud API webhook, whose messages have one timestamp. */
export function fromMaria(...contents: Content[]): object {
  const { name, number, userId } = MARIA;
  const common = { from: number, from_user_id: userId, timestamp: now() };
  return cloudWebhook("messages", {
    contacts: [{ profile: { name }, wa_id: number, user_id: userId }],
    messages: contents.map((content) => ({ id: randomUUID(), ...common, ...content })),
  });
}

/** What a member of staff typed in the WhatsApp Business app. */
export function fromStaff(content: Content): object {
  const echo = { id: randomUUID(), from: "15550009999", to: MARIA.number, timestamp: now(), ...content };
  return cloudWebhook("smb_message_echoes", { message_echoes: [echo] });
}

export function receipt(id: string | undefined, status: string, failure?: string): object {
  const errors = failure && [{ code: 131026, title: failure, message: failure }];
  return cloudWebhook("messages", {
    statuses: [{ id, status, errors, recipient_id: MARIA.number, timestamp: now() }],
  });
}
