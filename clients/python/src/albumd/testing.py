"""Testing a handler with no server."""

from collections.abc import Awaitable, Iterable
from hashlib import sha256
from typing import Any

from grpc import aio

from albumd._job import Job
from albumd._lease import Lease
from albumd.v1 import album_pb2 as album
from albumd.v1 import album_service_pb2 as albums
from albumd.v1 import work_service_pb2 as work

__all__ = ["FakeJob", "fake_job"]

_SCOPE = album.Scope(provider="test", account_id="account", conversation_id="conversation")


def fake_job(
    text: str = "",
    *,
    files: Iterable[bytes] = (),
    history: Iterable[str | album.Message] = (),
    workspace: str = "main",
) -> "FakeJob":
    """A job of one message, as `run` gives it. Pass it to your handler, and read what it recorded.

    Each of `files` is described as a JPEG photo until you change its `attachment`. `history` is
    oldest first, and a `str` in it is the customer's.
    """
    contents = {f"file-{n}": data for n, data in enumerate(files)}
    message = _message("message", text)
    message.kind = "media" if contents else "text"
    for id, data in contents.items():
        message.attachments.add(
            id=id,
            kind="image",
            mime_type="image/jpeg",
            state=album.MEDIA_STATE_READY,
            size=len(data),
            sha256=sha256(data).hexdigest(),
        )
    earlier = [
        _message(f"earlier-{n}", each) if isinstance(each, str) else each
        for n, each in enumerate(history)
    ]
    return FakeJob(message, earlier, contents, workspace)


def _message(id: str, text: str) -> album.Message:
    origin, author = album.ORIGIN_INBOUND, album.AUTHOR_CUSTOMER
    return album.Message(id=id, scope=_SCOPE, kind="text", text=text, origin=origin, author=author)


class FakeJob(Job):
    """It keeps every rule of a job but those of a particular provider."""

    replies: list[work.Reply]
    """The reply that albumd would have taken, if there is one."""
    sends: list[str]
    """The note of the `sending` block that ran to its end, if there is one."""
    skips: list[str]
    """The reason given to `skip`, if there is one."""
    pauses: list[float]
    """The seconds given to each `pause`."""
    showed_typing: bool

    def __init__(
        self,
        message: album.Message,
        history: list[album.Message],
        contents: dict[str, bytes],
        workspace: str,
    ) -> None:
        self.replies, self.sends, self.skips, self.pauses = [], [], [], []
        self.showed_typing = False
        services: Any = _Services(self, history, contents)
        decision = album.Decision(
            id="decision", kind=album.DECISION_KIND_STANDALONE, message_ids=[message.id]
        )
        claimed = work.Job(attempt=1, decision=decision, turn_id="turn", workspace=workspace)
        lease = _FakeLease(services, claimed, 30)
        super().__init__(services, services, lease, claimed, [message], only_if_current=True)

    def make_stale(self) -> None:
        """Acts as if the customer had written again. The handler is not cancelled."""
        self.stale.set()

    def typing(self) -> Awaitable[None]:
        self.showed_typing = True
        return super().typing()

    async def pause(self, seconds: float) -> None:
        await super().pause(seconds)
        self.pauses.append(seconds)


class _FakeLease(Lease):
    """It leaves no task running."""

    def watch(self) -> None:
        pass

    def show_typing(self) -> None:
        pass

    async def begin_send(self, only_if_current: bool) -> None:
        await super().begin_send(only_if_current)
        if only_if_current and self.stale.is_set():
            raise self._taken_back("the turn is stale: CUSTOMER_WROTE")


class _Services:
    """The calls of the API that a job makes."""

    def __init__(
        self, job: FakeJob, history: list[album.Message], contents: dict[str, bytes]
    ) -> None:
        self._job = job
        self._history = history
        self._contents = contents

    async def ListMessages(self, _: object, **_options: object) -> albums.ListMessagesResponse:
        return albums.ListMessagesResponse(messages=self._history[::-1])

    async def GetMessage(self, _: object, **_options: object) -> albums.GetMessageResponse:
        return albums.GetMessageResponse(message=self._job.messages[0])

    def ReadMedia(self, request: albums.ReadMediaRequest) -> "_OneChunk":
        return _OneChunk(self._contents[request.attachment_id])

    async def Reply(self, request: work.ReplyRequest, **_options: object) -> work.ReplyResponse:
        if self._job.stale.is_set() and not request.even_if_stale:
            return work.ReplyResponse(stale=work.STALENESS_CUSTOMER_WROTE)
        self._job.replies.append(request.reply)
        return work.ReplyResponse()

    async def ExtendLease(self, _: object, **_options: object) -> None:
        pass

    async def BeginSend(self, _: object, **_options: object) -> None:
        pass

    async def EndSend(self, request: work.EndSendRequest, **_options: object) -> None:
        if request.result == work.SEND_RESULT_SENT:
            self._job.sends.append(request.note)

    async def CompleteJob(self, request: work.CompleteJobRequest, **_options: object) -> None:
        self._job.skips.append(request.note)

    async def PauseConversation(self, _: object, **_options: object) -> None:
        pass


class _OneChunk:
    def __init__(self, data: bytes) -> None:
        self._responses = iter([albums.ReadMediaResponse(chunk=data)])

    async def read(self) -> object:
        return next(self._responses, aio.EOF)

    def cancel(self) -> None:
        pass
