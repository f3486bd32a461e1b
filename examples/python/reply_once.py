import asyncio
import os

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import TelegramRetryAfter

from albumd import Client, Job, NotSent, telegram

api = TelegramAPIServer.from_base(os.getenv("BOT_API_URL", "https://api.telegram.org"))
bot = Bot(os.environ["BOT_TOKEN"], AiohttpSession(api=api))


async def answer(job: Job) -> None:
    target = telegram.reply_target(job)
    files = [await file.read() for file in job.files if file.ready]
    text = f"Messages: {len(job.messages)}. Files: {len(files)}."
    async with job.sending(note=text):
        try:
            await bot.send_message(text=text, **target)
        except TelegramRetryAfter as error:
            raise NotSent(error, retry_after=error.retry_after) from error


async def main() -> None:
    address = os.getenv("ALBUMD_ADDRESS", "127.0.0.1:50051")
    async with bot, Client(address, os.environ["ALBUMD_TOKEN"]) as albumd:
        await albumd.work(answer, cancel_stale=True)


asyncio.run(main())
