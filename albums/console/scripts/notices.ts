import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";

/** A comment that holds the licence notice of every package that has a file among `inputs`. */
export async function licenceNotices(inputs: string[]): Promise<string> {
  const packageOf = (file: string) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [];
  const sections = [];
  for (const folder of new Set(inputs.toSorted().flatMap(packageOf))) {
    const { name, version, license } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
    const files = inputs.filter((file) => packageOf(file) === folder).sort();
    sections.push(`${name} ${version}, ${license}\n\n${await noticeOf(folder, files)}`);
  }
  return `/*! This bundle includes the following software.\n\n${sections.join("\n\n---\n\n")}\n*/\n`;
}

/** Some packages ship no licence file, and carry their notices at the top of each source file. */
async function noticeOf(folder: string, files: string[]): Promise<string> {
  const licence = [`${folder}/LICENSE`, `${folder}/license`].find(existsSync);
  if (licence) return (await readFile(licence, "utf8")).trim();
  const headers = new Set<string>();
  for (const file of files) {
    const header = (await readFile(file, "utf8")).match(/^\/\/ Copyright.*\n(\/\/.*\n)*/)?.[0];
    if (header) headers.add(header.replace(/^\/\/ ?/gm, "").trim());
  }
  if (headers.size === 0) throw new Error(`${folder} has no licence notice to include`);
  return [...headers].join("\n\n");
}
