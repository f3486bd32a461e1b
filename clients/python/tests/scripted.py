"""A client that tests/it/clients drives. It posts each step to a server that can hold it there.

The answer to a step says what to do next. scripted.ts in the TypeScript package does the same.
"""

import asyncio
import hashlib
import os
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import aiohttp
from standardwebhooks import Webhook

from albumd import (
    Client,
    CursorExpired,
    File,
    FileNotReady,
    Job,
    JobFailed,
    LeaseLost,
    NotSent,
    ReplyFile,
    TurnStale,
    run,
    telegram,
)
from albumd.v1.admin_service_pb2 import ListWorkspacesRequest
from albumd.v1.album_service_pb2 import ListMessagesRequest


async def step(name: str, facts: Mapping[str, object]) -> str:
    async with aiohttp.request("POST", f"{os.environ['STEPS_URL']}/{name}", json=facts) as answer:
        return await answer.text()


async def digest(file: File) -> str:
    try:
        return hashlib.sha256(await file.read()).hexdigest()
    except FileNotReady as error:
        return f"{error.state} {error.reason}"


async def report_reads(job: Job) -> None:
    reads = [job.history(), *(file.read() for file in job.files)]
    outcomes = await asyncio.gather(*reads, return_exceptions=True)
    errors = [type(each).__name__ for each in outcomes if isinstance(each, Exception)]
    await step("read", {"errors": errors})


async def answer(job: Job) -> None:
    messages = [message.provider_message_id for message in job.messages]
    facts = {"attempt": job.attempt, "messages": messages, "thread": job.thread_id}
    order = await step("work", facts | {"files": [await digest(file) for file in job.files]})
    if order == "raise":
        raise RuntimeError("cannot reach https://name:url-secret@example.com/bot-url-secret/send")
    if order == "give up":
        raise JobFailed("hopeless", give_up=True)
    if order == "return":
        return
    if order == "read":
        await report_reads(job)
        return
    if order == "await loss":
        await job.lease_lost.wait()
        await step("lost", facts)
        return
    if order == "send twice":
        with suppress(NotSent):
            async with job.sending():
                await step("refusal", facts)
                raise NotSent("too many requests")
    try:
        async with job.sending(note="the reply \ud83d"):
            match await step("send", facts):
                case "not sent":
                    raise NotSent("too many requests", retry_after=0)
                case "time out":
                    raise TimeoutError("no answer")
    except LeaseLost:
        await step("lost", facts)
    except TimeoutError:
        pass
    if await step("after", facts) == "read":
        await report_reads(job)


async def follow(job: Job) -> None:
    messages = [message.provider_message_id for message in job.messages]
    history = [message.provider_message_id for message in await job.history(2)]
    facts = {"turn": job.turn_id, "messages": messages, "history": history}
    order = await step("work", facts)
    if order == "await staleness":
        await job.stale.wait()
        return
    if order == "skip":
        await job.skip("only thanks")
        return
    if order == "hand over":
        await job.pause(3600)
    try:
        async with job.sending(only_if_current=True):
            if await step("send", facts) == "not sent":
                raise NotSent("too many requests", retry_after=0)
    except TurnStale:
        await step("refused", facts)


async def converse(job: Job) -> None:
    facts = {"attempt": job.attempt, "messages": [m.provider_message_id for m in job.messages]}
    text, options = "the reply \ud83d", {}
    order = await step("work", facts)
    match order:
        case "everything":
            Path("menu.txt").write_text("from a path")  # noqa: ASYNC240
            named = ReplyFile(data=b"with a name", file_name="note.txt")
            files = [b"plain", named, Path("menu.txt"), os.environ["FILE_URL"], *job.files]
            options = {"files": files, "quote": job.messages[0], "provider_json": {"menu": [1]}}
        case "bytes":
            options = {"files": [bytes(5 << 20)]}
        case "link":
            options = {"files": [os.environ["FILE_URL"]]}
        case "misaddress" | "mend":
            options = {"provider_json": {"conversation_id": "another"}}
        case "insist":
            options = {"even_if_stale": True}
        case "pause before":
            await job.pause(3600)
    try:
        await job.reply(text, **options)
    except Exception as error:
        await step("refused", {"error": type(error).__name__})
        if order != "mend":
            raise
        await job.reply("mended")
    match await step("after", facts):
        case "pause":
            await job.pause(3600)
        case "again":
            await job.reply("a second reply")
    await step("end", {"lost": job.lease_lost.is_set()})


async def serve(job: Job) -> None:
    history = [message.provider_message_id for message in await job.history(2)]
    files = [await digest(file) for file in job.files]
    await step("work", {"workspace": job.workspace, "history": history, "files": files})
    await job.pause(3600)


async def operate(albumd: Client) -> None:
    listed = await albumd.admin.ListWorkspaces(ListWorkspacesRequest())
    await step("listed", {"names": [workspace.name for workspace in listed.workspaces]})
    await stream(albumd)


async def target(job: Job) -> None:
    await step("target", telegram.reply_target(job))


async def watch(albumd: Client) -> None:
    try:
        async for response in albumd.watch(os.getenv("CURSOR", "")):
            seen = [change.message.provider_message_id for change in response.changes]
            await step("changes", {"seen": seen})
    except CursorExpired:
        await step("expired", {})


async def stream(albumd: Client) -> None:
    [message] = (await albumd.albums.ListMessages(ListMessagesRequest())).messages
    [file] = albumd.files(message)
    whole = hashlib.sha256()
    chunks = file.stream()
    whole.update(await anext(chunks))
    await step("streaming", {})
    async for chunk in chunks:
        whole.update(chunk)
    await step("streamed", {"digest": whole.hexdigest()})


async def verify(body: str, secret: str, *headers: str) -> None:
    job = Webhook(secret).verify(body, dict(zip(headers[::2], headers[1::2], strict=True)))
    await step("verified", job)


async def main(task: str, *arguments: str) -> None:
    workspace = os.getenv("WORKSPACE", "")
    async with Client(
        os.environ["ALBUMD_URL"], os.environ["ALBUMD_TOKEN"], workspace=workspace
    ) as albumd:
        match task:
            case "work":
                lease, grace = float(os.environ["LEASE"]), float(os.environ["GRACE"])
                await albumd.work(answer, concurrency=2, lease=lease, grace=grace)
            case "follow":
                await albumd.work(follow, cancel_stale="CANCEL_STALE" in os.environ)
            case "target":
                await albumd.work(target)
            case "watch":
                await watch(albumd)
            case "stream":
                await stream(albumd)
            case "operate":
                await operate(albumd)
            case "verify":
                await verify(*arguments)


if sys.argv[1] == "converse":
    # A shell that started the tests in the background has left Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    options = {"cancel_stale": False} if "KEEP_STALE" in os.environ else {}
    run(converse, typing="TYPING" in os.environ, lease=float(os.environ["LEASE"]), **options)
elif sys.argv[1] == "serve":
    run(serve)
else:
    asyncio.run(main(*sys.argv[1:]))
