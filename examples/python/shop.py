"""A shop's whole life, through the API alone: it signs up, answers one customer, and leaves."""

import asyncio
import os

from google.protobuf.json_format import MessageToJson
from google.protobuf.struct_pb2 import Struct

import albumd
from albumd.v1.admin_service_pb2 import DeleteWorkspaceRequest, PutWorkspaceRequest
from albumd.v1.album_pb2 import AUTHOR_BOT, Scope
from albumd.v1.album_service_pb2 import ListMessagesRequest

URL, SHOP = os.environ["ALBUMD_URL"], "example-shop"


async def sign_up(operator: albumd.Client) -> None:
    bot = {
        "kind": "telegram",
        "mode": "poll",
        "bot_token": os.environ["BOT_TOKEN"],
        "api_url": os.getenv("BOT_API_URL", "https://api.telegram.org"),
    }
    settings = Struct()
    settings.update({"sources": {"bot": bot}})
    put = await operator.admin.PutWorkspace(PutWorkspaceRequest(name=SHOP, settings=settings))
    for warning in put.warnings:
        print("Warning:", warning)


async def answer(job: albumd.Job) -> None:
    await job.reply(f"Welcome to {job.workspace}.")


async def first_answered(shop: albumd.Client) -> Scope:
    while True:
        for message in (await shop.albums.ListMessages(ListMessagesRequest())).messages:
            if message.author == AUTHOR_BOT:
                return message.scope
        await asyncio.sleep(0.5)


async def export(shop: albumd.Client, customer: Scope) -> None:
    request = ListMessagesRequest(scope=customer)
    while True:
        page = await shop.albums.ListMessages(request)
        for message in page.messages:
            print(MessageToJson(message, indent=None))
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token


async def main() -> None:
    async with (
        albumd.Client(URL, os.environ["OPERATOR_TOKEN"]) as operator,
        albumd.Client(URL, os.environ["OPERATOR_TOKEN"], workspace=SHOP) as shop,
        albumd.Client(URL, os.environ["ALBUMD_TOKEN"]) as pool,
        asyncio.TaskGroup() as tasks,
    ):
        # The pool is at work before the shop exists, and learns of it by itself.
        stop = asyncio.Event()
        tasks.create_task(pool.work(answer, stop=stop))
        await sign_up(operator)
        await export(shop, await first_answered(shop))
        await operator.admin.DeleteWorkspace(DeleteWorkspaceRequest(name=SHOP))
        stop.set()


asyncio.run(main())
