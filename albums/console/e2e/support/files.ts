import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Attachment } from "./webhooks";

type Content = Buffer | Promise<Buffer>;

/** The provider's file host, on loopback. */
export class FileHost {
  readonly #files = new Map<string, { mimetype: string; content: Content }>();
  readonly #server = createServer(async (request, response) => {
    const file = this.#files.get(request.url ?? "");
    const body = await file?.content;
    response.writeHead(file ? 200 : 410, { "content-type": file?.mimetype ?? "text/plain" }).end(body);
  });

  static async launch(): Promise<FileHost> {
    const host = new FileHost();
    await once(host.#server.listen(0, "127.0.0.1"), "listening");
    return host;
  }

  /** An attachment that albumd can download, once `content` has resolved. */
  offer(type: Attachment["type"], mimetype: string, content: Content): Attachment {
    const path = `/${this.#files.size}`;
    this.#files.set(path, { mimetype, content });
    return { type, mimetype, url: this.#url(path) };
  }

  photo(content: Content): Attachment {
    return this.offer("image", "image/png", content);
  }

  expiredPhoto(): Attachment {
    return { type: "image", mimetype: "image/png", url: this.#url("/expired") };
  }

  /** Makes every link of `expiredPhoto` work. */
  revive(content: Content): void {
    this.#files.set("/expired", { mimetype: "image/png", content });
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #url(path: string): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${path}`;
  }
}
