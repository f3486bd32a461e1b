// Writes dist/, which the albumd binary embeds. The same sources always give the same bytes.
import { cp, mkdir, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { licenceNotices } from "./notices";

const { outputFiles, metafile } = await build({
  entryPoints: [
    { in: "src/main.tsx", out: "console" },
    { in: "src/styles/index.css", out: "console" },
  ],
  outdir: "dist",
  bundle: true,
  // The client has its own copies of these. An alias is resolved from this folder, so the bundle gets only one.
  alias: { "@bufbuild/protobuf": "@bufbuild/protobuf", "@connectrpc/connect": "@connectrpc/connect" },
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox128", "safari17.5"],
  legalComments: "none",
  metafile: true,
  write: false,
});
const notices = await licenceNotices(Object.keys(metafile.inputs));

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
await cp("static", "dist", { recursive: true });
for (const { path, text } of outputFiles) {
  await writeFile(path, path.endsWith(".js") ? text + notices : text);
}
