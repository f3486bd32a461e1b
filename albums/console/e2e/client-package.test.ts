// The TypeScript client in a real browser. It is tested here because this is where Chromium is driven.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { scenario } from "./support/scenario";

const PACKAGE = new URL("../../../clients/typescript/", import.meta.url);

async function bundled(contents: string): Promise<string> {
  const resolveDir = fileURLToPath(new URL("dist", PACKAGE));
  return (
    (await build({ stdin: { contents, resolveDir }, bundle: true, write: false })).outputFiles[0]?.text ?? ""
  );
}

const PROGRAM = `
  import { Client } from "./index.js";
  globalThis.firstFileSize = async (token, cursor) => {
    const albumd = new Client(location.origin, token);
    for await (const { changes } of albumd.watch({ cursor })) {
      const messages = changes.flatMap(({ subject }) => subject.value.messages);
      const file = messages.flatMap((message) => albumd.files(message)).find((file) => file.ready);
      if (file) return (await file.read()).length;
    }
  };`;

scenario(
  "the client package watches and reads a file with a browser token",
  async ({ albumd, page, photo, picture }) => {
    const { token } = await albumd.albums.createToken({});
    const { cursor } = await albumd.albums.listAlbums({});
    await page.goto(`${albumd.url}/healthz`);
    await page.evaluate(await bundled(PROGRAM));

    const size = page.evaluate(`firstFileSize(...${JSON.stringify([token, cursor])})`);
    await albumd.send(photo("vase", 1, 1));
    assert.equal(await size, picture.length);
  },
);

scenario(
  "the README's example of retry gets past a call that is never answered",
  async ({ albumd, page }) => {
    const blocks = (await readFile(new URL("README.md", PACKAGE), "utf8")).split(/```(?:ts)?/);
    const program = `
    import { Client } from "./index.js";
    globalThis.listAlbums = async (token) => {
      const [albumd, signal] = [new Client(location.origin, token), new AbortController().signal];
      ${blocks.find((block) => block.includes("albumd.retry("))}
      return albums;
    };`;
    const { token } = await albumd.albums.createToken({});
    await page.goto(`${albumd.url}/healthz`);
    await page.evaluate(await bundled(program));

    let calls = 0;
    await page.route("**/ListAlbums", (route) => ++calls > 1 && route.continue());
    assert.deepEqual(await page.evaluate(`listAlbums(${JSON.stringify(token)})`), []);
    assert.equal(calls, 2);
  },
);
