export { Client, type ClientOptions, type WatchOptions } from "./client.js";
export {
  CursorExpired,
  FileNotReady,
  JobFailed,
  LeaseLost,
  NotSent,
  type RetryChoice,
  TurnStale,
} from "./errors.js";
export type { MessageFile } from "./file.js";
export type { Job, SendingOptions } from "./job.js";
export type { Handler, WorkOptions } from "./worker.js";
