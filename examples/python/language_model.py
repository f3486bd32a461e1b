"""A bot that gives a language model the conversation and the customer's photos."""

import os
from base64 import b64encode

from openai import AsyncOpenAI
from openai.types.chat import ChatCompletionContentPartParam, ChatCompletionMessageParam

import albumd
from albumd.v1.album_pb2 import AUTHOR_CUSTOMER

INSTRUCTIONS = "You answer the customers of a photo shop. Be brief, and write plain text."
PHOTO_TYPES = {"image/jpeg", "image/png", "image/webp"}
MODEL = os.environ["MODEL"]

openai = AsyncOpenAI()


def earlier(message: albumd.Message) -> ChatCompletionMessageParam:
    text = message.text or "(a message with no text)"
    if message.author == AUTHOR_CUSTOMER:
        return {"role": "user", "content": text}
    return {"role": "assistant", "content": text}


async def shown(file: albumd.File) -> ChatCompletionContentPartParam:
    mime_type = file.attachment.mime_type
    if not file.ready or mime_type not in PHOTO_TYPES:
        return {"type": "text", "text": "(a file that you cannot see)"}
    url = f"data:{mime_type};base64,{b64encode(await file.read()).decode()}"
    return {"type": "image_url", "image_url": {"url": url}}


async def answer(job: albumd.Job) -> None:
    turn = [await shown(file) for file in job.files]
    turn.append({"type": "text", "text": job.text or "(no text)"})
    completion = await openai.chat.completions.create(
        model=MODEL,
        messages=[
            {"role": "system", "content": INSTRUCTIONS},
            *map(earlier, await job.history(20)),
            {"role": "user", "content": turn},
        ],
    )
    await job.reply(completion.choices[0].message.content or "Sorry, I cannot answer that.")


albumd.run(answer, typing=True)
