// The TypeScript client in a real browser. It is tested here because this is where Chromium is driven.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { scenario } from "./support/scenario";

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
    const resolveDir = fileURLToPath(new URL("../../../clients/typescript/dist", import.meta.url));
    const bundle = await build({ stdin: { contents: PROGRAM, resolveDir }, bundle: true, write: false });
    const { token } = await albumd.albums.createToken({});
    const { cursor } = await albumd.albums.listAlbums({});
    await page.goto(`${albumd.url}/healthz`);
    await page.evaluate(bundle.outputFiles[0]?.text ?? "");

    const size = page.evaluate(`firstFileSize(...${JSON.stringify([token, cursor])})`);
    await albumd.send(photo("vase", 1, 1));
    assert.equal(await size, picture.length);
  },
);
