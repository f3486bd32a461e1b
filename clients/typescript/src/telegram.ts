import type { Job } from "./job.js";

/** The parameters of the Bot API's `sendMessage` and its kin that say where a message goes. */
export interface ReplyTarget {
  chat_id: number;
  business_connection_id?: string;
  message_thread_id?: number;
  direct_messages_topic_id?: number;
}

/** Where a reply to a job belongs: its chat, and any forum topic, topic of direct messages, or business connection. */
export function replyTarget({ scope, threadId, messages }: Job): ReplyTarget {
  if (scope.provider !== "telegram-bot") {
    throw new TypeError(`the job is from ${JSON.stringify(scope.provider)}, not from a Telegram bot`);
  }
  const target: ReplyTarget = { chat_id: Number(scope.conversationId) };
  const connection = scope.accountId.replace(/^[^/]*\/?/, "");
  if (connection === "guest")
    throw new TypeError("the job is from a guest chat, whose id may be another chat's");
  if (connection) target.business_connection_id = connection;
  if (threadId) {
    const isDirect = messages.some(
      ({ providerJson }) => JSON.parse(providerJson || "{}").direct_messages_topic,
    );
    target[isDirect ? "direct_messages_topic_id" : "message_thread_id"] = Number(threadId);
  }
  return target;
}
