export { hasCode, type RetryOptions, reasonOf } from "./calls.js";
export { Client, type ClientOptions, type WatchOptions } from "./client.js";
export {
  CannotReply,
  CursorExpired,
  FileNotReady,
  InvalidReply,
  JobFailed,
  LeaseLost,
  NotSent,
  type RetryChoice,
  TurnStale,
} from "./errors.js";
export type { MessageFile } from "./file.js";
export type { Job, SendingOptions } from "./job.js";
export type { FileToSend, ReplyOptions } from "./reply.js";
export { type RunOptions, run } from "./run.js";
export type { Message } from "./v1.js";
export type { Handler, WorkOptions } from "./worker.js";
