import { type Albums, CALL_TIMEOUT_MS, READ_PATIENCE_MS, type Retrying, resuming, retry } from "./calls.js";
import type { Download } from "./connection.js";
import { FileNotReady } from "./errors.js";
import { type Attachment, MediaState, type Message } from "./v1.js";

export interface FileSource {
  albums: Albums;
  download?: Download | undefined;
  /** Throws if the file is of a job that is no longer this worker's. */
  confirmLease?: (() => Promise<void>) | undefined;
}

/** One attachment of `message`, whose bytes are read on demand. Its name, type and size are in `attachment`. */
export class MessageFile {
  readonly #albums: Albums;
  readonly #download: Download | undefined;
  readonly #confirmLease: FileSource["confirmLease"];
  readonly #retrying: Retrying;

  constructor(
    { albums, download, confirmLease }: FileSource,
    retrying: Retrying,
    readonly message: Message,
    public attachment: Attachment,
  ) {
    this.#albums = albums;
    this.#download = download;
    this.#confirmLease = confirmLease;
    this.#retrying = { ...retrying, patienceMs: READ_PATIENCE_MS };
  }

  /** Whether albumd had its bytes when it was last asked. */
  get ready(): boolean {
    return this.attachment.state === MediaState.READY;
  }

  /** All of its bytes. It throws `FileNotReady` if albumd does not have them. */
  async read(): Promise<Uint8Array<ArrayBuffer>> {
    await this.#confirmLease?.();
    await this.requireReady();
    const { url, size } = this.attachment;
    // One GET is the cheap way. The URL in a push begins with `albums.public_url`, which may be out of reach.
    const downloaded = url.startsWith("/") ? await this.#download?.(url, this.#retrying.signal) : undefined;
    await this.#confirmLease?.();
    if (downloaded?.length === Number(size)) return downloaded;

    // The stream outlasts an outage and the URL's expiry, and its errors say what is wrong.
    const whole = new Uint8Array(Number(size));
    let length = 0;
    for await (const chunk of this.stream()) {
      whole.set(chunk, length);
      length += chunk.length;
    }
    return whole;
  }

  /** Its bytes in chunks, across lost connections. It throws as `read` does. */
  async *stream(): AsyncGenerator<Uint8Array, void> {
    await this.#confirmLease?.();
    await this.requireReady();
    let given = 0;
    let toSkip = 0;
    const readFromTheStart = (signal: AbortSignal) => {
      toSkip = given;
      return this.#albums.readMedia({ attachmentId: this.attachment.id }, { signal });
    };
    for await (const response of resuming(readFromTheStart, this.#retrying)) {
      await this.#confirmLease?.();
      const chunk = response.chunk.subarray(toSkip);
      toSkip = Math.max(0, toSkip - response.chunk.length);
      given += chunk.length;
      if (chunk.length > 0) yield chunk;
    }
  }

  /** Throws `FileNotReady` unless albumd has its bytes by now, which may be so although `ready` is false. */
  async requireReady(): Promise<void> {
    if (!this.ready) {
      const get = () => this.#albums.getMessage({ id: this.message.id }, { timeoutMs: CALL_TIMEOUT_MS });
      const { message } = await retry(get, this.#retrying);
      this.attachment = message?.attachments.find(({ id }) => id === this.attachment.id) ?? this.attachment;
    }
    if (!this.ready) throw new FileNotReady(this.attachment);
  }
}
