// Testing a handler with no server.
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { createClient, createRouterTransport } from "@connectrpc/connect";
import { MessageFile } from "./file.js";
import { Job } from "./job.js";
import { Lease } from "./lease.js";
import {
  AlbumService,
  Author,
  DecisionKind,
  JobSchema,
  MediaState,
  type Message,
  MessageSchema,
  Origin,
  QueueService,
  type Reply,
  SendResult,
  Staleness,
  WorkService,
} from "./v1.js";

export interface FakeJobOptions {
  text?: string;
  /** Each is described as a JPEG photo until you change its `attachment`. */
  files?: readonly Uint8Array[];
  /** It is oldest first, and a string in it is the customer's. */
  history?: readonly (string | MessageInitShape<typeof MessageSchema>)[];
  workspace?: string;
}

/** A job of one message, as `run` gives it. Pass it to your handler, and read what it recorded. */
export function fakeJob({
  text = "",
  files = [],
  history = [],
  workspace = "main",
}: FakeJobOptions = {}): FakeJob {
  const photo = { kind: "image", mimeType: "image/jpeg", state: MediaState.READY };
  const attachments = files.map((data, at) => ({ ...photo, id: `file-${at}`, size: BigInt(data.length) }));
  const message = { ...said("message", text), kind: files.length > 0 ? "media" : "text", attachments };
  const earlier = history.map((each, at) => (typeof each === "string" ? said(`earlier-${at}`, each) : each));
  const contents = new Map(attachments.map(({ id }, at) => [id, files[at]]));
  return new FakeJob(create(MessageSchema, message), earlier, contents, workspace);
}

function said(id: string, text: string) {
  const scope = { provider: "test", accountId: "account", conversationId: "conversation" };
  return { id, scope, kind: "text", text, origin: Origin.INBOUND, author: Author.CUSTOMER };
}

/** It keeps every rule of a job but those of a particular provider. */
class FakeJob extends Job {
  /** The reply that albumd would have taken, if there is one. */
  readonly replies: Reply[] = [];
  /** The note of the `sending` call that returned, if there is one. */
  readonly sends: string[] = [];
  /** The reason given to `skip`, if there is one. */
  readonly skips: string[] = [];
  /** The seconds given to each `pause`. */
  readonly pauses: number[] = [];
  showedTyping = false;
  readonly #lease: FakeLease;

  constructor(
    message: Message,
    history: MessageInitShape<typeof MessageSchema>[],
    contents: Map<string, Uint8Array | undefined>,
    workspace: string,
  ) {
    const transport = createRouterTransport((router) => {
      router.service(AlbumService, {
        listMessages: () => ({ messages: history.toReversed() }),
        getMessage: () => ({ message }),
        async *readMedia({ attachmentId }) {
          yield { chunk: contents.get(attachmentId) };
        },
      });
      router.service(QueueService, { pauseConversation: () => ({}) });
      router.service(WorkService, {
        reply: ({ reply, evenIfStale }) => {
          if (this.stale.aborted && !evenIfStale) return { stale: Staleness.CUSTOMER_WROTE };
          if (reply) this.replies.push(reply);
          return {};
        },
        extendLease: () => ({}),
        beginSend: () => ({}),
        endSend: ({ result, note }) => {
          if (result === SendResult.SENT) this.sends.push(note);
          return {};
        },
        completeJob: ({ note }) => {
          this.skips.push(note);
          return {};
        },
      });
    });
    const [albums, queues] = [createClient(AlbumService, transport), createClient(QueueService, transport)];
    const lease = new FakeLease(createClient(WorkService, transport), "lease", 30_000, console.warn);
    const retrying = { warn: console.warn };
    const decision = { id: "decision", kind: DecisionKind.STANDALONE, messageIds: [message.id] };
    super(
      { albums, queues, retrying, lease, onlyIfCurrent: true },
      create(JobSchema, { attempt: 1, decision, turnId: "turn", workspace }),
      [message],
      message.attachments.map((attachment) => new MessageFile({ albums }, retrying, message, attachment)),
    );
    this.#lease = lease;
  }

  /** Acts as if the customer had written again. It aborts `stale`, and leaves `signal` as it is. */
  makeStale(): void {
    this.#lease.markStale(Staleness.CUSTOMER_WROTE);
  }

  override typing(): void {
    this.showedTyping = true;
  }

  override async pause(seconds: number): Promise<void> {
    await super.pause(seconds);
    this.pauses.push(seconds);
  }
}

export type { FakeJob };

/** It leaves no timer running. */
class FakeLease extends Lease {
  override watch(): void {}

  override async beginSend(onlyIfCurrent: boolean): Promise<void> {
    await super.beginSend(onlyIfCurrent);
    if (onlyIfCurrent && this.stale.aborted) throw this.takenBack(this.stale.reason);
  }
}
