"""Addressing a reply through the Telegram Bot API."""

import json
from typing import Any

from albumd._job import Job


def reply_target(job: Job) -> dict[str, Any]:
    """The parameters of `sendMessage` and its kin that put a reply where a job's messages are.

    They name the chat, and any forum topic, topic of a channel's direct messages, or business
    connection.
    """
    if job.scope.provider != "telegram-bot":
        raise ValueError(f"the job is from {job.scope.provider!r}, not from a Telegram bot")
    target: dict[str, Any] = {"chat_id": int(job.scope.conversation_id)}
    _, _, connection = job.scope.account_id.partition("/")
    if connection == "guest":
        raise ValueError("the job is from a guest chat, whose id may be another chat's")
    if connection:
        target["business_connection_id"] = connection
    if job.thread_id:
        messages = (json.loads(message.provider_json or "{}") for message in job.messages)
        is_direct = any(message.get("direct_messages_topic") for message in messages)
        name = "direct_messages_topic_id" if is_direct else "message_thread_id"
        target[name] = int(job.thread_id)
    return target
