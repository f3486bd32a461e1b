"""The calls that a worker makes about one lease."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

from grpc import StatusCode, aio

from albumd._calls import CALL_TIMEOUT, READ_PATIENCE, has_code, log, reason_of, retry
from albumd._errors import CannotReply, InvalidReply, JobFailed, LeaseLost, TurnStale, summary
from albumd._reply import well_formed
from albumd._workspace import in_workspace
from albumd.v1 import work_service_pb2 as work

if TYPE_CHECKING:
    from albumd.v1.work_service_pb2_grpc import WorkServiceAsyncStub

_LONGEST_NOTE = 4000
_LONGEST_DELAY = 12 * 3600
_QUICK_HANDLER = 0.2
"""A handler that takes fewer seconds than this costs no call for the watch or for typing."""
_REPLY_TIMEOUT = 30
_REPLY_WITH_FILES_TIMEOUT = 180
_REPLY_PATIENCE = 300
"""The seconds for which a reply is retried. After that its job fails, which an operator sees."""
_TRUSTED_FOR = 2
"""The seconds for which a renewal vouches for reads. A deleted name is taken for longer."""
_LOST = "the lease has ended, so nothing was sent"


def _sendable(text: str) -> str:
    # A report must never fail because of its words.
    return well_formed(text[:_LONGEST_NOTE])


def _name_of(staleness: work.Staleness) -> str:
    # A newer albumd may know more causes than this package.
    is_known = staleness in work.Staleness.values()
    return work.Staleness.Name(staleness).removeprefix("STALENESS_") if is_known else str(staleness)


class Lease:
    """Every call is safe to repeat, and is repeated until albumd answers it."""

    def __init__(self, service: "WorkServiceAsyncStub", claimed: work.Job, seconds: float) -> None:
        self._service = service
        self._id = claimed.lease_id
        self._workspace = claimed.workspace
        self._seconds = seconds
        self._renewed_at = time.monotonic()
        self._has_handler = True
        self._latest_report: asyncio.Task[None] | None = None
        # Once a reply, a send or a skip has decided the job, there is nothing more to report.
        self._is_settled = False
        self._is_sending = False
        self._is_replying = False
        # albumd tells by this number that a repeated call is about an earlier send.
        self._send_number = 0
        self.lost = asyncio.Event()
        # The handler has asked for `lost`, or has begun an answer, which fails once it is set.
        self.handler_knows_of_loss = False
        self.stale = asyncio.Event()
        # It is called when the turn goes stale, unless an answer is under way or has been given.
        self.on_stale: Callable[[], object] = lambda: None
        self._watch: asyncio.Task[None] | None = None
        self._typing: asyncio.Task[None] | None = None
        self._pause: Callable[[], Awaitable[object]] | None = None

    async def keep(self) -> None:
        """Renews the lease until it is lost or this is cancelled."""
        while True:
            await asyncio.sleep(self._seconds / 3)
            try:
                await self._renew()
            except aio.AioRpcError:
                # A reply ends the lease too, and only its answer tells that from a loss.
                if self._is_replying:
                    continue
                if not self._is_settled:
                    self.lost.set()
                return

    async def _renew(self, patience: float = math.inf) -> None:
        request = work.ExtendLeaseRequest(lease_id=self._id, lease=timedelta(seconds=self._seconds))
        timeout = min(CALL_TIMEOUT, max(1, self._seconds / 3))

        async def extend() -> None:
            asked_at = time.monotonic()
            await self._service.ExtendLease(request, timeout=timeout)
            self._renewed_at = max(self._renewed_at, asked_at)

        await retry(extend, patience)

    async def confirm(self) -> None:
        """Raises `LeaseLost` if the lease is lost, since its workspace may have another owner now.

        It asks albumd unless a renewal is recent. An answered job has no lease left to lose.
        """
        is_recent = time.monotonic() - self._renewed_at < min(_TRUSTED_FOR, self._seconds)
        if self._needs_lease and not (is_recent or self.lost.is_set()):
            try:
                await self._renew(READ_PATIENCE)
            except aio.AioRpcError as error:
                if not has_code(error, StatusCode.FAILED_PRECONDITION, StatusCode.NOT_FOUND):
                    raise
                if self._needs_lease:
                    self.lost.set()
        if self.lost.is_set():
            self.handler_knows_of_loss = True
            raise LeaseLost("the lease has ended, so nothing is read")

    @property
    def _needs_lease(self) -> bool:
        return self._has_handler and not (self._is_settled or self._is_replying)

    def watch(self) -> None:
        """Has `stale` set as soon as albumd knows that the turn is stale."""
        self._watch = self._watch or asyncio.create_task(self._wait_until_stale())

    def show_typing(self) -> None:
        self._typing = self._typing or asyncio.create_task(self._show_typing_soon())

    def stop_background_calls(self) -> None:
        self._has_handler, self.on_stale = False, lambda: None
        for task in filter(None, [self._watch, self._typing]):
            task.cancel()

    async def _show_typing_soon(self) -> None:
        await asyncio.sleep(_QUICK_HANDLER)
        request = work.ShowTypingRequest(lease_id=self._id)
        # The answer does not depend on it, and the other calls report an outage.
        with suppress(aio.AioRpcError):
            await self._service.ShowTyping(request, timeout=CALL_TIMEOUT)

    async def _wait_until_stale(self) -> None:
        length = timedelta(seconds=self._seconds)
        request = work.ExtendLeaseRequest(lease_id=self._id, lease=length, wait=length / 3)
        timeout = self._seconds / 3 + CALL_TIMEOUT
        await asyncio.sleep(_QUICK_HANDLER)
        # A lease that has ended is for `keep` to deal with.
        with suppress(aio.AioRpcError):
            while not self.stale.is_set():
                if (await retry(lambda: self._service.ExtendLease(request, timeout=timeout))).stale:
                    self.stale.set()
                    if self._is_unanswered:
                        self.on_stale()

    async def pause_when_done(self, pause: Callable[[], Awaitable[object]]) -> None:
        """A pause would refuse this job's own answer, so it waits until the job's last report."""
        if self.lost.is_set():
            raise LeaseLost("the lease has ended, so there is no pause")
        self._pause = pause
        if self._is_settled:
            self._start_pause()
            await self.reported()

    def _start_pause(self) -> None:
        pause, self._pause = self._pause, None
        if pause and not self.lost.is_set():
            self._enqueue(pause)

    @property
    def _is_unanswered(self) -> bool:
        return not (self._is_settled or self._is_sending or self._is_replying)

    def _require_unanswered(self) -> None:
        if not self._is_unanswered:
            raise RuntimeError(
                "a job has one reply, sending block or skip, and this one has had it"
            )

    async def _prepare_to_answer(self) -> None:
        self.handler_knows_of_loss = True
        await self.reported()
        if self.lost.is_set():
            raise LeaseLost(_LOST)
        self._require_unanswered()

    def _taken_back(self, why: str | None) -> TurnStale:
        self._is_sending, self._is_settled, self._pause = False, True, None
        self.stale.set()
        self.lost.set()
        return TurnStale(why)

    async def reply(self, reply: work.Reply, even_if_stale: bool) -> None:
        await self._prepare_to_answer()
        request = work.ReplyRequest(lease_id=self._id, reply=reply, even_if_stale=even_if_stale)
        timeout = _REPLY_WITH_FILES_TIMEOUT if reply.files else _REPLY_TIMEOUT
        # Its files then wait for room only behind those of its own workspace.
        service = in_workspace(self._service, self._workspace)
        self._is_replying = True
        try:
            answer = await retry(lambda: service.Reply(request, timeout=timeout), _REPLY_PATIENCE)
        except aio.AioRpcError as error:
            if reason_of(error) == "CANNOT_REPLY":
                raise CannotReply(error.details()) from None
            if has_code(error, StatusCode.INVALID_ARGUMENT):
                raise InvalidReply(error.details()) from None
            if has_code(error, StatusCode.FAILED_PRECONDITION, StatusCode.NOT_FOUND):
                self.lost.set()
                raise LeaseLost(_LOST) from None
            raise
        finally:
            self._is_replying = False
        self.stop_background_calls()
        if answer.stale:
            raise self._taken_back(f"the turn is stale: {_name_of(answer.stale)}")
        self._is_settled = True
        self._start_pause()
        await self.reported()

    async def begin_send(self, only_if_current: bool) -> None:
        await self._prepare_to_answer()
        self._send_number += 1
        request = work.BeginSendRequest(
            lease_id=self._id, send_number=self._send_number, only_if_current=only_if_current
        )
        self._is_sending = True
        try:
            await retry(lambda: self._service.BeginSend(request, timeout=CALL_TIMEOUT))
        except BaseException as error:
            if isinstance(error, aio.AioRpcError) and reason_of(error) == "STALE":
                raise self._taken_back(error.details()) from None
            # A try whose answer was lost may have counted, and would then end in a needless review.
            await self.end_send(work.SEND_RESULT_NOT_SENT, note="", warns=False)
            if has_code(error, StatusCode.FAILED_PRECONDITION, StatusCode.NOT_FOUND):
                self.lost.set()
                raise LeaseLost(_LOST) from None
            raise

    async def end_send(self, result: work.SendResult, note: str, *, warns: bool = True) -> None:
        self._is_sending = False
        self._is_settled = result != work.SEND_RESULT_NOT_SENT
        if self._is_settled:
            self._start_pause()
        request = work.EndSendRequest(
            lease_id=self._id, send_number=self._send_number, result=result, note=_sendable(note)
        )
        await self._report(lambda: self._service.EndSend(request, timeout=CALL_TIMEOUT), warns)

    async def skip(self, reason: str) -> None:
        self._require_unanswered()
        self._is_settled = True
        self._start_pause()
        request = work.CompleteJobRequest(lease_id=self._id, note=_sendable(reason))
        await self._report(lambda: self._service.CompleteJob(request, timeout=CALL_TIMEOUT))

    @property
    def is_stale_and_unanswered(self) -> bool:
        return self.stale.is_set() and not self._is_settled

    async def complete(self) -> None:
        # A handler may swallow `LeaseLost`, or return early once its lease is lost. Its
        # job must not count as answered then. Any other has done its work, which must not repeat.
        if not (self._is_settled or (self.lost.is_set() and self.handler_knows_of_loss)):
            self._start_pause()
            request = work.CompleteJobRequest(lease_id=self._id)
            await self._report(lambda: self._service.CompleteJob(request, timeout=CALL_TIMEOUT))

    async def fail(self, error: BaseException) -> None:
        if self._is_settled:
            return
        request = work.FailJobRequest(lease_id=self._id, cause=_sendable(summary(error)))
        if isinstance(error, JobFailed) and error.give_up:
            request.give_up = True
            # A job that is tried again must not wait for its own pause.
            self._start_pause()
        elif isinstance(error, JobFailed) and error.retry_after is not None:
            delay = min(max(error.retry_after, 0), _LONGEST_DELAY)
            request.retry_after.FromTimedelta(timedelta(seconds=delay))
        await self._report(lambda: self._service.FailJob(request, timeout=CALL_TIMEOUT))

    async def give_back(self, cause: str) -> None:
        # The next attempt decides afresh whether to pause.
        self._pause = None
        if not self._is_settled:
            request = work.ReturnJobRequest(lease_id=self._id, cause=cause)
            await self._report(lambda: self._service.ReturnJob(request, timeout=CALL_TIMEOUT))

    async def _report(self, call: Callable[[], Awaitable[object]], warns: bool = True) -> None:
        self._enqueue(call, warns)
        await self.reported()

    def _enqueue(self, call: Callable[[], Awaitable[object]], warns: bool = True) -> None:
        """Reports go out in order, and each goes on even if its caller is cancelled."""
        earlier = self._latest_report

        async def report() -> None:
            if earlier:
                await earlier
            try:
                await retry(call)
            except aio.AioRpcError as error:
                if warns:
                    log.warning(
                        "a call about the lease %s was refused: %s", self._id, error.details()
                    )

        self._latest_report = asyncio.create_task(report())

    async def reported(self) -> None:
        """Waits until albumd has answered every report so far."""
        if self._latest_report:
            await asyncio.shield(self._latest_report)

    def abandon(self) -> None:
        if self._latest_report:
            self._latest_report.cancel()
