// Webhooks as their providers would send them. All but the last kind are UnifyPort's.
import assert from "node:assert/strict";
import { createHmac, randomUUID } from "node:crypto";

export type Webhook = ReturnType<typeof envelope>;

export interface Attachment {
  type: "image" | "video" | "audio" | "document";
  mimetype: string;
  url?: string;
  metadata?: { filename: string };
}

export interface Post {
  id?: string;
  /** The name of the other party, which also makes the conversation's id. */
  from?: string;
  /** The conversation's id, where that is not made from the name. */
  chat?: string;
  /** The account sent it to them. */
  isReply?: boolean;
  text?: string;
  album?: { id: string; index?: number; total?: number };
  file?: Attachment;
  sentAt?: Date;
}

const DEFAULT_SENDER = "Customer 1042";
const conversation = (name: string) => ({ id: name.toLowerCase().replaceAll(" ", "-"), type: "user" });

function envelope(type: string, data: object) {
  const occurred_at = new Date().toISOString();
  return { id: randomUUID(), type, provider: "whatsapp", account_id: "support-line", occurred_at, data };
}

export function received({
  id = randomUUID(),
  from = DEFAULT_SENDER,
  chat = conversation(from).id,
  isReply,
  text,
  album,
  file,
  sentAt,
}: Post): Webhook {
  return envelope("message.received", {
    conversation: { id: chat, type: "user" },
    sender: isReply ? { id: "support-line", name: "The shop" } : { id: chat, name: from },
    message: {
      id,
      type: file?.type ?? "text",
      direction: isReply ? "outbound" : "inbound",
      sent_at: (sentAt ?? new Date()).toISOString(),
      text,
      album,
      attachments: file ? [file] : [],
    },
  });
}

export function edited(id: string, text: string): Webhook {
  return envelope("message.updated", { conversation: conversation(DEFAULT_SENDER), message: { id, text } });
}

export function deleted(id: string): Webhook {
  return envelope("message.deleted", { conversation: conversation(DEFAULT_SENDER), message: { id } });
}

export async function postWebhook(url: string, secret: string, webhook: Webhook): Promise<void> {
  const body = JSON.stringify(webhook);
  const timestamp = new Date().toISOString().replace(/\.\d+Z$/, "Z");
  const headers = {
    "content-type": "application/json",
    "x-device-timestamp": timestamp,
    "x-device-signature": createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex"),
  };
  const answer = await fetch(url, { method: "POST", headers, body });
  assert.equal(answer.status, 200, await answer.text());
}

export async function postTopicMessage(
  url: string,
  secret: string,
  id: number,
  topic: number,
  text: string,
): Promise<void> {
  const message = {
    message_id: id,
    date: Math.floor(Date.now() / 1000),
    chat: { id: -100, type: "supergroup", title: "Print club", is_forum: true },
    from: { id: 7, is_bot: false, first_name: "Member", username: "night_owl" },
    is_topic_message: true,
    message_thread_id: topic,
    text,
  };
  const headers = { "content-type": "application/json", "x-telegram-bot-api-secret-token": secret };
  const answer = await fetch(url, {
    method: "POST",
    headers,
    body: JSON.stringify({ update_id: id, message }),
  });
  assert.equal(answer.status, 200, await answer.text());
}
