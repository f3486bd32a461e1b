import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** The program that an environment variable names. */
export function program(variable: string, fallback?: string): string {
  const path = process.env[variable] || fallback;
  if (!path) throw new Error(`Set ${variable} to the program's path.`);
  if (!existsSync(path)) throw new Error(`${path} does not exist. Set ${variable} to the program's path.`);
  return resolve(path);
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: program("CHROMIUM", "/usr/bin/chromium") });
}
