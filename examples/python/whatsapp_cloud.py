import asyncio
import json
import os

import aiohttp

from albumd import Client, Job, JobFailed, NotSent

GRAPH_API = os.getenv("GRAPH_API_URL", "https://graph.facebook.com/v26.0")
HEADERS = {"Authorization": f"Bearer {os.environ['ACCESS_TOKEN']}"}


def addressee(job: Job) -> dict[str, str]:
    """A customer who has a username may show no phone number, and is then known by user id."""
    original = json.loads(job.messages[-1].provider_json or "{}")
    if job.scope.provider != "meta-whatsapp" or "group_id" in original:
        raise JobFailed("this bot answers only direct WhatsApp chats", give_up=True)
    if original.get("from"):
        return {"to": original["from"]}
    return {"recipient_type": "individual", "recipient": job.messages[-1].sender_id}


async def answer(job: Job) -> None:
    files = [await file.read() for file in job.files if file.ready]
    text = f"Messages: {len(job.messages)}. Files: {len(files)}."
    reply = {"messaging_product": "whatsapp", "type": "text", "text": {"body": text}}
    reply.update(addressee(job))
    url = f"{GRAPH_API}/{job.scope.account_id}/messages"
    async with job.sending(note=text):
        try:
            async with aiohttp.request("POST", url, json=reply, headers=HEADERS) as response:
                if 400 <= response.status < 500:
                    raise NotSent(await response.text())
                response.raise_for_status()
        except aiohttp.ClientConnectorError as error:
            raise NotSent(error) from error


async def main() -> None:
    address = os.getenv("ALBUMD_ADDRESS", "127.0.0.1:50051")
    async with Client(address, os.environ["ALBUMD_TOKEN"]) as albumd:
        await albumd.work(answer, cancel_stale=True)


asyncio.run(main())
