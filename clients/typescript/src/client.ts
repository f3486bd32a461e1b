import type { MessageInitShape } from "@bufbuild/protobuf";
import { ConnectError, createClient, type Client as ServiceClient } from "@connectrpc/connect";
import { connect } from "#connection";
import { type RetryOptions, reasonOf, resuming, retry } from "./calls.js";
import { CursorExpired } from "./errors.js";
import { type FileSource, MessageFile } from "./file.js";
import { untilAskedToEnd } from "./signals.js";
import {
  AdminService,
  AlbumService,
  type Message,
  QueueService,
  type ScopeSchema,
  StatusService,
  type WatchResponse,
  WorkService,
} from "./v1.js";
import { type Handler, Worker, type WorkOptions } from "./worker.js";
import { inWorkspace } from "./workspace.js";

export interface ClientOptions {
  /** With an operator's or a shared consumer's token, the workspace that calls are in. Without it, `work` serves all. */
  workspace?: string;
  /** Gets a line for each failed job and each outage. The default is `console.warn`. */
  warn?: (message: string) => void;
}

export interface WatchOptions extends RetryOptions {
  /** Absent means from now on. */
  cursor?: string;
  scope?: MessageInitShape<typeof ScopeSchema>;
  albumId?: string;
  /** Ends the watch, with no error. */
  signal?: AbortSignal;
}

/** A client with one token. `admin`, `albums`, `jobs`, `queues` and `status` are generated clients that send it. */
export class Client {
  readonly admin: ServiceClient<typeof AdminService>;
  readonly albums: ServiceClient<typeof AlbumService>;
  readonly jobs: ServiceClient<typeof WorkService>;
  readonly queues: ServiceClient<typeof QueueService>;
  readonly status: ServiceClient<typeof StatusService>;
  readonly #warn: (message: string) => void;
  readonly #fileSource: FileSource;

  /** `address` is `host:port`, or a URL such as `https://example.com/albumd`. */
  constructor(address: string, token: string, { warn, workspace = "" }: ClientOptions = {}) {
    const baseUrl = address.includes("://") ? address.trim() : `http://${address.trim()}`;
    if (!/^https?:/i.test(baseUrl) || !URL.canParse(baseUrl)) {
      throw new TypeError("the address must be host:port, http://host:port or https://host:port");
    }
    const { username, password } = new URL(baseUrl);
    if (username || password || /[?#]/.test(baseUrl)) {
      throw new TypeError("the address may have a path, but no user, query or fragment");
    }
    if (!/^\s*[ -~]*[!-~]\s*$/.test(token ?? ""))
      throw new TypeError("the token is empty, or is not visible ASCII");
    if (!/^[ -~]*$/.test(workspace.trim())) throw new TypeError("the workspace is not visible ASCII");
    const { transport, download } = connect(baseUrl.replace(/\/$/, ""), `Bearer ${token.trim()}`);
    this.admin = inWorkspace(createClient(AdminService, transport), workspace.trim());
    this.albums = inWorkspace(createClient(AlbumService, transport), workspace.trim());
    this.jobs = inWorkspace(createClient(WorkService, transport), workspace.trim());
    this.queues = inWorkspace(createClient(QueueService, transport), workspace.trim());
    this.status = inWorkspace(createClient(StatusService, transport), workspace.trim());
    this.#fileSource = { albums: this.albums, download };
    this.#warn = warn ?? ((message) => console.warn("%s", message));
  }

  /**
   * Runs `handler` for each job of the token's consumer. A handler that returns completes its job, and one that throws
   * fails it. Each lease is renewed for as long as its handler runs.
   *
   * It carries on through outages, and throws only if albumd refuses the token or lacks `workspace`. Once it is
   * stopped, handlers have `grace` seconds to finish, after which their jobs are given back, which spends no attempt.
   */
  async work(
    handler: Handler,
    { concurrency = 8, lease = 30, grace = 25, cancelStale = false, signal }: WorkOptions = {},
  ): Promise<void> {
    if (!(Number.isInteger(concurrency) && concurrency > 0 && lease > 0 && grace >= 0)) {
      throw new RangeError("concurrency must be a positive integer, lease positive, and grace not negative");
    }
    const services = { ...this.#fileSource, jobs: this.jobs, queues: this.queues, warn: this.#warn };
    const run = (signal: AbortSignal) =>
      new Worker(services, handler, { concurrency, lease, grace, cancelStale, signal }).run();
    await (signal ? run(signal) : untilAskedToEnd(run));
  }

  /**
   * Every change after a cursor, once each and across lost connections.
   *
   * To go on after a restart of your own, save each response's `cursor` once you have handled its `changes`. It throws
   * `CursorExpired` if the feed no longer reaches back that far.
   */
  async *watch({ signal, onOutage, ...request }: WatchOptions = {}): AsyncGenerator<WatchResponse, void> {
    const open = (signal: AbortSignal) => this.albums.watch(request, { signal });
    try {
      for await (const response of resuming(open, { warn: this.#warn, signal, onOutage })) {
        request.cursor = response.cursor;
        yield response;
      }
    } catch (error) {
      if (reasonOf(error) === "CURSOR_EXPIRED") throw new CursorExpired(ConnectError.from(error).rawMessage);
      if (!signal?.aborted) throw error;
    }
  }

  /**
   * Makes a call that is safe to repeat, again and again until albumd answers it or `signal` aborts. It cannot end a
   * call that is under way, so give that its own `timeoutMs` and the signal.
   */
  retry<T>(call: () => Promise<T>, options: RetryOptions = {}): Promise<T> {
    return retry(call, { ...options, warn: this.#warn });
  }

  /** The files of a message that came from a watch or from a list. */
  files(message: Message): MessageFile[] {
    return message.attachments.map(
      (file) => new MessageFile(this.#fileSource, { warn: this.#warn }, message, file),
    );
  }
}
