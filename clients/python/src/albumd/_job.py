"""A job, as its handler gets it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from grpc import StatusCode, aio

from albumd._calls import CALL_TIMEOUT, READ_PATIENCE, has_code, retry
from albumd._errors import NotSent, summary
from albumd._file import File
from albumd._lease import Lease
from albumd.v1 import work_service_pb2 as work
from albumd.v1.album_pb2 import Decision, Message, Scope
from albumd.v1.album_service_pb2 import GetMessageRequest

if TYPE_CHECKING:
    from albumd.v1.album_service_pb2_grpc import AlbumServiceAsyncStub

_PARALLEL_READS = 16


class Job:
    """An album, a single message, or a whole turn of them."""

    id: str
    """The id of its first decision. It is the same on every attempt."""
    attempt: int
    decisions: list[Decision]
    messages: list[Message]
    """Every message of the turn, in order. There is at least one."""
    files: list[File]
    """The files of those messages, in order, including any that are not ready."""
    scope: Scope
    """The conversation to reply in."""
    thread_id: str
    """The thread to reply in. It is empty if there is none."""

    def __init__(
        self,
        albums: "AlbumServiceAsyncStub",
        lease: Lease,
        claimed: work.Job,
        messages: list[Message],
    ) -> None:
        self._lease = lease
        self.id = claimed.decision.id
        self.attempt = claimed.attempt
        self.decisions = [claimed.decision, *(part.decision for part in claimed.rest_of_turn)]
        self.messages = messages
        self.files = [File(albums, each, file) for each in messages for file in each.attachments]
        self.scope = messages[0].scope
        self.thread_id = next((each.thread_id for each in messages if each.thread_id), "")

    @property
    def lease_lost(self) -> asyncio.Event:
        """It is set once the job is no longer this worker's. Slow work can then be given up."""
        self._lease.handler_knows_of_loss = True
        return self._lease.lost

    @property
    def text(self) -> str:
        """The texts and captions of its messages, each on a line of its own."""
        return "\n".join(message.text for message in self.messages if message.text)

    @asynccontextmanager
    async def sending(self, note: str = "") -> AsyncIterator[None]:
        """Wraps the act that must never repeat. `note` says what is sent, for people to read.

        If the lease is lost, it raises `LeaseLost` and the block does not run. A block that ends
        completes the job. One that raises `NotSent` has the job tried again. Any other exception
        leaves the send in doubt, so the job goes to a person for review.
        """
        note = str(note or "")
        await self._lease.begin_send()
        try:
            yield
        except NotSent as error:
            await self._lease.end_send(work.SEND_RESULT_NOT_SENT, summary(error))
            raise
        except BaseException as error:
            doubt = f"{summary(error)[:500]}\n{note}".rstrip()
            await self._lease.end_send(work.SEND_RESULT_UNKNOWN, doubt)
            raise
        await self._lease.end_send(work.SEND_RESULT_SENT, note)


async def whole_turn(albums: "AlbumServiceAsyncStub", claimed: work.Job) -> list[Message]:
    """Every message that a job's decisions name, including those that did not fit in it."""
    parts: list[work.Job | work.TurnPart] = [claimed, *claimed.rest_of_turn]
    known = {message.id: message for part in parts for message in part.messages}
    named = [id for part in parts for id in part.decision.message_ids]

    async def fetch(id: str) -> None:
        request = GetMessageRequest(id=id)
        try:
            found = await retry(
                lambda: albums.GetMessage(request, timeout=CALL_TIMEOUT), READ_PATIENCE
            )
        except aio.AioRpcError as error:
            # A decision goes on naming a message that has been erased.
            if not has_code(error, StatusCode.NOT_FOUND):
                raise
        else:
            known[id] = found.message

    missing = [id for id in named if id not in known]
    for start in range(0, len(missing), _PARALLEL_READS):
        await asyncio.gather(*map(fetch, missing[start : start + _PARALLEL_READS]))
    return [known[id] for id in named if id in known]
