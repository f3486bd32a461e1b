// The entry point `albumd/node`: what a browser cannot do.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";

/** Reads a file from the disk, for `job.reply`. The customer sees its name and not its folder. */
export async function localFile(path: string): Promise<File> {
  return new File([new Uint8Array(await readFile(path))], basename(path));
}
