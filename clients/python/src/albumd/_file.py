"""A message's file, whose bytes are read on demand."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from typing import TYPE_CHECKING

from grpc import aio

from albumd._calls import CALL_TIMEOUT, READ_PATIENCE, retry
from albumd._errors import FileNotReady
from albumd._streams import resuming
from albumd.v1.album_pb2 import MEDIA_STATE_READY, Attachment, Message
from albumd.v1.album_service_pb2 import GetMessageRequest, ReadMediaRequest, ReadMediaResponse

if TYPE_CHECKING:
    from albumd.v1.album_service_pb2_grpc import AlbumServiceAsyncStub


async def _no_lease() -> None:
    pass


class File:
    """One attachment of `message`. Its name, type and size are in `attachment`."""

    def __init__(
        self,
        albums: "AlbumServiceAsyncStub",
        message: Message,
        attachment: Attachment,
        confirm_lease: Callable[[], Awaitable[None]] = _no_lease,
    ) -> None:
        self._albums = albums
        self._confirm_lease = confirm_lease
        self.message = message
        self.attachment = attachment

    @property
    def ready(self) -> bool:
        """Whether albumd had its bytes when it was last asked."""
        return self.attachment.state == MEDIA_STATE_READY

    async def read(self) -> bytes:
        """All of its bytes. It raises `FileNotReady` if albumd does not have them."""
        return b"".join([chunk async for chunk in self.stream()])

    async def stream(self) -> AsyncIterator[bytes]:
        """Its bytes in chunks, across lost connections. It raises as `read` does."""
        await self._confirm_lease()
        await self._require_ready()
        given = to_skip = 0

        def read_from_the_start() -> "aio.UnaryStreamCall[ReadMediaRequest, ReadMediaResponse]":
            nonlocal to_skip
            to_skip = given
            return self._albums.ReadMedia(ReadMediaRequest(attachment_id=self.attachment.id))

        async with aclosing(resuming(read_from_the_start, READ_PATIENCE)) as responses:
            async for response in responses:
                await self._confirm_lease()
                chunk = response.chunk[to_skip:]
                to_skip = max(0, to_skip - len(response.chunk))
                given += len(chunk)
                if chunk:
                    yield chunk

    async def _require_ready(self) -> None:
        # The download may have finished since the job was handed out.
        if not self.ready:
            request = GetMessageRequest(id=self.message.id)
            found = await retry(
                lambda: self._albums.GetMessage(request, timeout=CALL_TIMEOUT), READ_PATIENCE
            )
            current = (file for file in found.message.attachments if file.id == self.attachment.id)
            self.attachment = next(current, self.attachment)
        if not self.ready:
            raise FileNotReady(self.attachment)
