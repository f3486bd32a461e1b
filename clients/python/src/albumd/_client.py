"""The connection to an albums service."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, nullcontext
from typing import Self

from grpc import aio

from albumd._calls import reason_of
from albumd._channel import open_channel
from albumd._errors import CursorExpired
from albumd._file import File
from albumd._signals import stop_on_sigterm
from albumd._streams import resuming
from albumd._worker import Handler, Worker
from albumd.v1.admin_service_pb2_grpc import AdminServiceStub
from albumd.v1.album_pb2 import Message, Scope
from albumd.v1.album_service_pb2 import WatchRequest, WatchResponse
from albumd.v1.album_service_pb2_grpc import AlbumServiceStub
from albumd.v1.queue_service_pb2_grpc import QueueServiceStub
from albumd.v1.status_service_pb2_grpc import StatusServiceStub
from albumd.v1.work_service_pb2_grpc import WorkServiceStub


class Client:
    """A client with one token. Make it inside a running event loop, and use it with `async with`.

    `address` is `host:port`, or `https://host:port` for TLS. It may end in the path under which
    a proxy serves albumd. `ca` is a certificate authority to trust, as PEM. `admin`, `albums`,
    `jobs`, `queues` and `status` are the generated stubs of the API's services, and send the token
    by themselves.

    With an operator's or a shared consumer's token, `workspace` is the one that its calls are in.
    Without that, `work` serves all workspaces.
    """

    def __init__(
        self, address: str, token: str, *, workspace: str = "", ca: bytes | None = None
    ) -> None:
        self._channel = open_channel(address, token, workspace, ca)
        self.admin = AdminServiceStub(self._channel)
        self.albums = AlbumServiceStub(self._channel)
        self.jobs = WorkServiceStub(self._channel)
        self.queues = QueueServiceStub(self._channel)
        self.status = StatusServiceStub(self._channel)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._channel.close()

    async def work(
        self,
        handler: Handler,
        *,
        concurrency: int = 8,
        lease: float = 30,
        grace: float = 25,
        stop: asyncio.Event | None = None,
        cancel_stale: bool = False,
    ) -> None:
        """Runs `handler` for each job of the token's consumer, `concurrency` at a time.

        A handler that returns completes its job, and one that raises fails it. Each lease lasts
        `lease` seconds, and is renewed for as long as its handler runs.

        With `cancel_stale`, a handler whose turn goes stale is cancelled, unless it has come to
        `reply` or `sending`. Its job is given back, and goes out again if it still needs an
        answer. So whatever it did before may be repeated.

        It carries on through outages, and raises only if albumd refuses the token or lacks
        `workspace`. It ends when it is cancelled or `stop` is set. Without `stop`, SIGTERM ends it.
        Handlers then have `grace` seconds to finish, after which they are cancelled and their jobs
        are given back, which spends no attempt.
        """
        if concurrency < 1 or lease <= 0 or grace < 0:
            raise ValueError("concurrency and lease must be positive, and grace not negative")
        with nullcontext(stop) if stop else stop_on_sigterm() as stopped:
            services = (self.albums, self.queues, self.jobs)
            await Worker(*services, handler, concurrency, lease, grace, cancel_stale).run(stopped)

    async def watch(
        self, cursor: str = "", *, scope: Scope | None = None, album_id: str = ""
    ) -> AsyncIterator[WatchResponse]:
        """Every change after `cursor`, or from now on, once each and across lost connections.

        To go on after a restart of your own, save each response's `cursor` once you have handled
        its `changes`. It raises `CursorExpired` if the feed no longer reaches back that far.
        """
        request = WatchRequest(cursor=cursor, scope=scope, album_id=album_id)
        try:
            async with aclosing(resuming(lambda: self.albums.Watch(request))) as responses:
                async for response in responses:
                    request.cursor = response.cursor
                    yield response
        except aio.AioRpcError as error:
            if reason_of(error) == "CURSOR_EXPIRED":
                raise CursorExpired(error.details()) from None
            raise

    def files(self, message: Message) -> list[File]:
        """The files of a message that came from a watch or from a list."""
        return [File(self.albums, message, attachment) for attachment in message.attachments]
