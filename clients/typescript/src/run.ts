// A whole bot, set up from the environment. `process` is read only inside `run`, so a browser can import the package.
import { Code } from "@connectrpc/connect";
import { hasCode } from "./calls.js";
import { Client, type ClientOptions } from "./client.js";
import type { Handler, WorkOptions } from "./worker.js";

export interface RunOptions extends WorkOptions, ClientOptions {
  /** Each customer sees the bot type while their handler runs. */
  typing?: boolean;
  /** How many handlers run at once. The default is 100. */
  concurrency?: number;
  /** As for `Client.work`, but the default is true. */
  cancelStale?: boolean;
}

const VARIABLES = {
  ALBUMD_URL: "the address of the albums service, such as 127.0.0.1:50051",
  ALBUMD_TOKEN: "one of a consumer's tokens in albumd.toml",
  ALBUMD_WORKSPACE: "the one workspace to serve, or to nothing",
};

type Variable = keyof typeof VARIABLES;

/**
 * Runs `handler` for each job until SIGTERM or Ctrl-C, in Node.js.
 *
 * It reads `ALBUMD_URL` and `ALBUMD_TOKEN`, and ends the process with the cause if either is missing or wrong. A shared
 * consumer's token serves every workspace, or only `ALBUMD_WORKSPACE` if that is set.
 */
export async function run(
  handler: Handler,
  {
    typing = false,
    concurrency = 100,
    cancelStale = true,
    warn,
    workspace = process.env.ALBUMD_WORKSPACE,
    ...options
  }: RunOptions = {},
): Promise<void> {
  const handle: Handler = (job) => {
    if (typing) job.typing();
    return handler(job);
  };
  try {
    await connect({ warn, workspace }).work(handle, { concurrency, cancelStale, ...options });
  } catch (error) {
    if (hasCode(error, Code.Unimplemented)) exit(advice("ALBUMD_URL", "leads to another server"));
    if (hasCode(error, Code.NotFound)) exit(advice("ALBUMD_WORKSPACE", "names no workspace"));
    if (hasCode(error, Code.Unauthenticated, Code.PermissionDenied)) {
      exit(advice("ALBUMD_TOKEN", `was refused (${error.rawMessage})`));
    }
    throw error;
  }
}

function connect(options: ClientOptions): Client {
  const read = (name: Variable) => process.env[name] || exit(advice(name, "is not set"));
  try {
    return new Client(read("ALBUMD_URL"), read("ALBUMD_TOKEN"), options);
  } catch (error) {
    exit(`ALBUMD_URL or ALBUMD_TOKEN is wrong: ${(error as Error).message}`);
  }
}

function advice(variable: Variable, problem: string): string {
  return `${variable} ${problem}; set it to ${VARIABLES[variable]}`;
}

function exit(message: string): never {
  console.error("albumd: %s", message);
  process.exit(1);
}
