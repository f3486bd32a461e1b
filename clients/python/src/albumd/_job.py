"""A job, as its handler gets it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Iterable, Mapping
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from grpc import StatusCode, aio

from albumd._calls import CALL_TIMEOUT, READ_PATIENCE, has_code, retry
from albumd._errors import NotSent, summary
from albumd._file import File
from albumd._lease import Lease
from albumd._reply import FileToSend, make_reply
from albumd.v1 import work_service_pb2 as work
from albumd.v1.album_pb2 import Decision, Message, Scope
from albumd.v1.album_service_pb2 import GetMessageRequest, ListMessagesRequest
from albumd.v1.queue_service_pb2 import PauseConversationRequest

if TYPE_CHECKING:
    from albumd.v1.album_service_pb2_grpc import AlbumServiceAsyncStub
    from albumd.v1.queue_service_pb2_grpc import QueueServiceAsyncStub

_PARALLEL_READS = 16
_LARGEST_PAGE = 500
_LONGEST_PAUSE = 30 * 24 * 3600


class Job:
    """An album, a single message, or a whole turn of them."""

    id: str
    """The id of its first decision."""
    turn_id: str
    """It is the same on every attempt, until the turn takes in newer messages."""
    attempt: int
    decisions: list[Decision]
    messages: list[Message]
    """Every message of the turn, in order. There is at least one."""
    files: list[File]
    """The files of those messages, in order, including any that are not ready."""
    workspace: str
    """The workspace that it is from."""
    scope: Scope
    """The conversation to reply in."""
    thread_id: str
    """The thread to reply in. It is empty if there is none."""

    def __init__(
        self,
        albums: "AlbumServiceAsyncStub",
        queues: "QueueServiceAsyncStub",
        lease: Lease,
        claimed: work.Job,
        messages: list[Message],
        only_if_current: bool,
    ) -> None:
        self._albums = albums
        self._queues = queues
        self._lease = lease
        self._only_if_current = only_if_current
        self.turn_id = claimed.turn_id
        self.id = claimed.decision.id
        self.attempt = claimed.attempt
        self.decisions = [claimed.decision, *(part.decision for part in claimed.rest_of_turn)]
        self.messages = messages
        self.files = [
            File(albums, each, file, lease.confirm)
            for each in messages
            for file in each.attachments
        ]
        self.workspace = claimed.workspace
        self.scope = messages[0].scope
        self.thread_id = next((each.thread_id for each in messages if each.thread_id), "")

    @property
    def lease_lost(self) -> asyncio.Event:
        """It is set once the job is no longer this worker's. Slow work can then be given up."""
        self._lease.handler_knows_of_loss = True
        return self._lease.lost

    @property
    def stale(self) -> asyncio.Event:
        """It is set once an answer would be out of date, as when the customer has written again.

        A handler that ends after that, with no reply, send or `skip`, gives its job back.
        """
        self._lease.watch()
        return self._lease.stale

    @property
    def text(self) -> str:
        """The texts and captions of its messages, each on a line of its own."""
        return "\n".join(message.text for message in self.messages if message.text)

    async def history(self, limit: int = 20) -> list[Message]:
        """The thread's latest messages outside this turn, oldest first, without deleted ones."""
        own = {message.id for message in self.messages}
        request = ListMessagesRequest(scope=self.scope, thread_id=self.thread_id)
        found: list[Message] = []
        await self._lease.confirm()
        while len(found) < limit:
            request.page_size = min(limit + len(own), _LARGEST_PAGE)
            page = await retry(
                lambda: self._albums.ListMessages(request, timeout=CALL_TIMEOUT), READ_PATIENCE
            )
            found += (each for each in page.messages if each.id not in own and not each.deleted)
            request.page_token = page.next_page_token
            if not request.page_token:
                break
        # The read may have waited out an outage.
        await self._lease.confirm()
        return found[:limit][::-1]

    async def reply(
        self,
        text: str = "",
        *,
        files: Iterable[FileToSend] = (),
        quote: Message | None = None,
        provider_json: Mapping[str, object] | None = None,
        even_if_stale: bool = False,
    ) -> None:
        """Gives the job's one answer to albumd, which sends it once, even if this worker dies.

        A file is `bytes`, a `Path`, a URL, a `File` of any message, or a `ReplyFile`, which can
        give bytes a name. A `str` is never read as a path. `provider_json` is added to the
        provider's call, as for Telegram's `reply_markup`.

        It raises `TurnStale` if the turn is stale. With `even_if_stale`, it does so only if the
        conversation is paused or the messages are deleted. After `InvalidReply` or `CannotReply`,
        the job is still this worker's.
        """
        await self._lease.reply(await make_reply(text, files, quote, provider_json), even_if_stale)

    def typing(self) -> Awaitable[None]:
        """Shows the customer that the bot is typing, until the job is answered or ends.

        It neither waits nor fails, so awaiting it is optional.
        """
        self._lease.show_typing()
        done: asyncio.Future[None] = asyncio.Future()
        done.set_result(None)
        return done

    async def skip(self, reason: str) -> None:
        """Completes the job with no reply. `reason` is for people to read."""
        await self._lease.skip(str(reason or "no reason was given"))

    async def pause(self, seconds: float) -> None:
        """Keeps this conversation's later jobs from this consumer, as when a person takes over.

        The pause begins when this job ends, so the job can still send its own reply. If the job is
        tried again instead, there is no pause. It replaces any earlier pause, and zero ends one.
        """
        if not 0 <= seconds <= _LONGEST_PAUSE:
            raise ValueError("a pause lasts from 0 seconds to 30 days")
        request = PauseConversationRequest(scope=self.scope, duration=timedelta(seconds=seconds))
        await self._lease.pause_when_done(
            lambda: self._queues.PauseConversation(request, timeout=CALL_TIMEOUT)
        )

    @asynccontextmanager
    async def sending(
        self, note: str = "", *, only_if_current: bool | None = None
    ) -> AsyncIterator[None]:
        """Wraps an act that must never repeat, in place of a reply. `note` is for people to read.

        If the lease is lost, it raises `LeaseLost` and the block does not run. A block that ends
        completes the job. One that raises `NotSent` has the job tried again. Any other exception
        leaves the send in doubt, so the job goes to a person for review.

        It raises `TurnStale` if the conversation is paused or the messages are deleted, and with
        `only_if_current` if the turn is stale in any way. That is the default under `cancel_stale`.
        """
        note = str(note or "")
        if only_if_current is None:
            only_if_current = self._only_if_current
        await self._lease.begin_send(only_if_current)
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
