import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "albumd";
import { program } from "./programs";
import { until } from "./until";
import { postTopicMessage, postWebhook, type Webhook } from "./webhooks";

type Service = "intake" | "albums";

export const OPERATOR_TOKEN = "console-test-operator-token-00000001";
const ADMIN_TOKEN = "console-test-admin-token-0000000001";
const WORKER_TOKEN = "console-test-worker-token-000000001";
const WEBHOOK_SECRET = "console-test-webhook-secret-0000001";

const configuration = (ports: Record<Service, number>) => `
relay_tokens = ["console-test-relay-token-0000000001"]
operator_tokens = ["${OPERATOR_TOKEN}"]
settings_keys = ["console-test-settings-key-0000000001"]

[intake]
listen = "127.0.0.1:${ports.intake}"
database = "sqlite://intake.db"
albums_url = "http://127.0.0.1:${ports.albums}"

[albums]
listen = "127.0.0.1:${ports.albums}"
database = "sqlite://albums.db"
signing_secrets = ["console-test-signing-secret-00000001"]

[media]
store = "media"
allow_networks = ["127.0.0.1/32"]

[workspaces.shop]
tokens = ["console-test-reader-token-000000001"]
admin_tokens = ["${ADMIN_TOKEN}"]
quiet_period = "300ms"
missing_wait = "1m"
late_items = "review"

[workspaces.shop.sources.chat]
kind = "unifyport"
secrets = ["${WEBHOOK_SECRET}"]
api_url = "http://127.0.0.1:${ports.intake}"

[workspaces.shop.sources.forum]
kind = "telegram"
secrets = ["${WEBHOOK_SECRET}"]
bot_token = "4242:console-test"
api_url = "http://127.0.0.1:${ports.intake}"

[workspaces.shop.consumers.bot]
tokens = ["${WORKER_TOKEN}"]
max_attempts = 1
`;

/** To add at the end of the configuration. It comes before `bot` by name. */
export const SECOND_CONSUMER = `\n[workspaces.shop.consumers.archive]\ntokens = ["console-test-archive-token-00000001"]\n`;

/** One `albumd intake` and one `albumd albums` process, in a temporary folder, on loopback. */
export class Deployment {
  readonly url: string;
  readonly albums;
  readonly queues;
  readonly worker;
  readonly admin;
  /** What the two processes have printed. */
  log = "";
  readonly #binary = program("ALBUMD");
  readonly #running = new Map<Service, ChildProcess>();

  private constructor(
    readonly folder: string,
    readonly ports: Record<Service, number>,
  ) {
    this.url = `http://127.0.0.1:${ports.albums}`;
    this.albums = new Client(this.url, ADMIN_TOKEN).albums;
    this.queues = new Client(this.url, ADMIN_TOKEN).queues;
    this.worker = new Client(this.url, WORKER_TOKEN).jobs;
    this.admin = new Client(this.url, OPERATOR_TOKEN).admin;
  }

  static async launch(): Promise<Deployment> {
    const ports = { intake: await freePort(), albums: await freePort() };
    const deployment = new Deployment(await mkdtemp(join(tmpdir(), "albumd-console-")), ports);
    try {
      await writeFile(join(deployment.folder, "albumd.toml"), configuration(ports));
      await deployment.start("albums");
      await deployment.start("intake");
      return deployment;
    } catch (error) {
      await deployment.close();
      throw error;
    }
  }

  async start(service: Service): Promise<void> {
    const child = spawn(this.#binary, [service, "--config", "albumd.toml"], { cwd: this.folder });
    this.#running.set(service, child);
    for (const output of [child.stdout, child.stderr]) {
      output.on("data", (chunk) => {
        this.log += chunk;
      });
    }
    await until(`${service} is ready`, async () => {
      if (child.exitCode !== null) throw new Error(`albumd ${service} exited:\n${this.log}`);
      const answer = await fetch(`http://127.0.0.1:${this.ports[service]}/readyz`).catch(() => undefined);
      return answer?.ok;
    });
  }

  async stop(service: Service, signal: NodeJS.Signals): Promise<void> {
    const child = this.#running.get(service);
    if (child?.kill(signal)) await once(child, "exit");
  }

  /** Changes the configuration, whose last table is the consumer `bot`, and restarts the albums service. */
  async reconfigure(edit: (text: string) => string): Promise<void> {
    const file = join(this.folder, "albumd.toml");
    await writeFile(file, edit(await readFile(file, "utf8")));
    await this.stop("albums", "SIGTERM");
    await this.start("albums");
  }

  /** Adds empty workspaces, from `cafe-0` on, and restarts both services. */
  async addWorkspaces(count: number): Promise<void> {
    const tables = Array.from({ length: count }, (_, n) => `[workspaces.cafe-${n}]\n`);
    await this.stop("intake", "SIGKILL");
    await this.reconfigure((text) => text + tables.join(""));
    await this.start("intake");
  }

  async close(): Promise<void> {
    await Promise.all([this.stop("intake", "SIGKILL"), this.stop("albums", "SIGKILL")]);
    await rm(this.folder, { recursive: true, force: true });
  }

  /** Delivers the webhooks in order. */
  async send(...webhooks: Webhook[]): Promise<void> {
    const url = `http://127.0.0.1:${this.ports.intake}/webhooks/shop/chat`;
    for (const webhook of webhooks) await postWebhook(url, WEBHOOK_SECRET, webhook);
  }

  /** Delivers a text in one topic of a Telegram forum. */
  async sendToTopic(id: number, topic: number, text: string): Promise<void> {
    await postTopicMessage(
      `http://127.0.0.1:${this.ports.intake}/webhooks/shop/forum`,
      WEBHOOK_SECRET,
      id,
      topic,
      text,
    );
  }

  /** Has the next job's worker give up on it. */
  async failNextJob(cause = ""): Promise<void> {
    await this.worker.failJob({ leaseId: (await this.claimJob()).leaseId, cause });
  }

  async claimJob(lease?: { nanos: number }) {
    const [job] = (await this.worker.claimJobs({ wait: { seconds: 15n }, lease })).jobs;
    if (!job) throw new Error("no job was offered");
    return job;
  }

  /** Runs an operator's command and returns what it prints. */
  command(...args: string[]): string {
    return execFileSync(this.#binary, args, {
      cwd: this.folder,
      encoding: "utf8",
      stdio: "pipe",
      timeout: 20_000,
    });
  }

  async signInLink({ workQueues = true, seconds = 900n, conversationId = "" } = {}): Promise<string> {
    const { token } = await this.albums.createToken({
      workQueues,
      lifetime: { seconds },
      scope: { conversationId },
    });
    return `${this.url}/#token=${token}`;
  }
}

let nextPort = randomInt(12_000, 19_000);

/** Below the kernel's ephemeral range, so that no connection takes the port during a restart. */
async function freePort(): Promise<number> {
  const port = nextPort++;
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch {
    return freePort();
  }
  await once(probe.close(), "close");
  return port;
}
