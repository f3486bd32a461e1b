"""An ordinary aiogram webhook bot, which knows nothing of albumd."""

import os

from aiogram import Bot, Dispatcher, F
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.filters import CommandStart
from aiogram.methods import SendMessage
from aiogram.types import CallbackQuery, Message
from aiogram.webhook.aiohttp_server import SimpleRequestHandler
from aiohttp import web

dispatcher = Dispatcher()


@dispatcher.message(CommandStart())
async def greet(message: Message) -> SendMessage:
    # aiogram puts a returned method in the webhook's response.
    return message.answer("Welcome.")


@dispatcher.message(F.photo)
async def admire(message: Message) -> None:
    await message.answer("Nice photo.")


@dispatcher.callback_query()
async def acknowledge(press: CallbackQuery) -> None:
    await press.answer(f"You chose {press.data}.")


if __name__ == "__main__":
    api = TelegramAPIServer.from_base(os.environ["BOT_API_URL"])
    bot = Bot(os.environ["BOT_TOKEN"], AiohttpSession(api=api))
    app = web.Application()
    SimpleRequestHandler(
        dispatcher, bot, handle_in_background=False, secret_token=os.environ["SECRET"]
    ).register(app, path="/hook")
    web.run_app(app, host="127.0.0.1", port=int(os.environ["PORT"]))
