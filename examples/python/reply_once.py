"""Answers each Telegram album once. README.md beside this file says how to run it."""

import asyncio
import logging
import os
from datetime import timedelta

import grpc
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import TelegramBadRequest, TelegramForbiddenError, TelegramRetryAfter

from albumd.v1.album_pb2 import MEDIA_STATE_READY
from albumd.v1.work_service_pb2 import ClaimJobsRequest, CompleteJobRequest, FailJobRequest, Job
from albumd.v1.work_service_pb2_grpc import WorkServiceStub

log = logging.getLogger("worker")


async def answer(bot: Bot, job: Job) -> None:
    first = job.messages[0]
    if first.scope.provider != "telegram-bot" or first.scope.account_id != str(bot.id):
        return
    files = [file for message in job.messages for file in message.attachments]
    kept = sum(file.state == MEDIA_STATE_READY for file in files)
    await bot.send_message(first.scope.conversation_id, f"Got {kept} of {len(files)} files.")


async def work(bot: Bot, channel: grpc.aio.Channel) -> None:
    jobs = WorkServiceStub(channel)
    token = (("authorization", f"Bearer {os.environ['ALBUMD_TOKEN']}"),)
    claim = ClaimJobsRequest(lease=timedelta(minutes=2), wait=timedelta(minutes=1))
    for job in (await jobs.ClaimJobs(claim, metadata=token, wait_for_ready=True)).jobs:
        try:
            await answer(bot, job)
        except TelegramRetryAfter as error:
            delay = timedelta(seconds=error.retry_after)
            later = FailJobRequest(lease_id=job.lease_id, cause=error.message, retry_after=delay)
            await jobs.FailJob(later, metadata=token, wait_for_ready=True)
        except (TelegramBadRequest, TelegramForbiddenError) as error:
            never = FailJobRequest(lease_id=job.lease_id, cause=error.message, give_up=True)
            await jobs.FailJob(never, metadata=token, wait_for_ready=True)
        except Exception as error:
            # The reply may have gone out, so on_lease_expiry decides. The text may hold the token.
            log.warning("left %s to its lease: %s", job.decision.id, type(error).__name__)
        else:
            done = CompleteJobRequest(lease_id=job.lease_id)
            await jobs.CompleteJob(done, metadata=token, wait_for_ready=True)


async def main() -> None:
    api = TelegramAPIServer.from_base(os.getenv("BOT_API_URL", "https://api.telegram.org"))
    async with (
        Bot(os.environ["BOT_TOKEN"], AiohttpSession(api=api)) as bot,
        grpc.aio.insecure_channel(os.getenv("ALBUMD_ADDRESS", "127.0.0.1:50051")) as channel,
    ):
        while True:
            try:
                await work(bot, channel)
            except grpc.aio.AioRpcError as error:
                log.warning("albumd: %s", error.details())
                await asyncio.sleep(1)


if __name__ == "__main__":
    asyncio.run(main())
