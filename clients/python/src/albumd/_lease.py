"""The calls that a worker makes about one lease."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

from grpc import StatusCode, aio

from albumd._calls import CALL_TIMEOUT, has_code, log, reason_of, retry
from albumd._errors import JobFailed, LeaseLost, TurnStale, summary
from albumd.v1 import work_service_pb2 as work

if TYPE_CHECKING:
    from albumd.v1.work_service_pb2_grpc import WorkServiceAsyncStub

_LONGEST_NOTE = 4000
_LONGEST_DELAY = 12 * 3600
_FIRST_WATCH_DELAY = 0.2
"""A handler that takes fewer seconds than this costs no call for the watch."""
_LOST = "the lease has ended, so nothing was sent"


def _sendable(text: str) -> str:
    # protobuf refuses half a surrogate pair, and a report must never fail because of its words.
    return text[:_LONGEST_NOTE].encode(errors="replace").decode()


class Lease:
    """Every call is safe to repeat, and is repeated until albumd answers it."""

    def __init__(self, service: "WorkServiceAsyncStub", lease_id: str, seconds: float) -> None:
        self._service = service
        self._id = lease_id
        self._seconds = seconds
        self._latest_report: asyncio.Task[None] | None = None
        # Once a send has completed the job or put it in review, there is nothing more to report.
        self._is_settled = False
        self._is_sending = False
        # albumd tells by this number that a repeated call is about an earlier send.
        self._send_number = 0
        self.lost = asyncio.Event()
        # The handler has asked for `lost`, or has begun a send, which fails once it is set.
        self.handler_knows_of_loss = False
        self.stale = asyncio.Event()
        # It is called when the turn goes stale, unless a send is under way or has been made.
        self.on_stale: Callable[[], object] = lambda: None
        self._watch: asyncio.Task[None] | None = None
        self._pause: Callable[[], Awaitable[object]] | None = None

    async def keep(self) -> None:
        """Renews the lease until it is lost or this is cancelled."""
        request = work.ExtendLeaseRequest(lease_id=self._id, lease=timedelta(seconds=self._seconds))
        timeout = min(CALL_TIMEOUT, max(1, self._seconds / 3))
        while True:
            await asyncio.sleep(self._seconds / 3)
            try:
                await retry(lambda: self._service.ExtendLease(request, timeout=timeout))
            except aio.AioRpcError:
                if not self._is_settled:
                    self.lost.set()
                return

    def watch(self) -> None:
        """Has `stale` set as soon as albumd knows that the turn is stale."""
        self._watch = self._watch or asyncio.create_task(self._wait_until_stale())

    def stop_watching(self) -> None:
        self.on_stale = lambda: None
        if self._watch:
            self._watch.cancel()

    async def _wait_until_stale(self) -> None:
        length = timedelta(seconds=self._seconds)
        request = work.ExtendLeaseRequest(lease_id=self._id, lease=length, wait=length / 3)
        timeout = self._seconds / 3 + CALL_TIMEOUT
        await asyncio.sleep(_FIRST_WATCH_DELAY)
        # A lease that has ended is for `keep` to deal with.
        with suppress(aio.AioRpcError):
            while not self.stale.is_set():
                if (await retry(lambda: self._service.ExtendLease(request, timeout=timeout))).stale:
                    self.stale.set()
                    if not (self._is_sending or self._is_settled):
                        self.on_stale()

    async def pause_when_done(self, pause: Callable[[], Awaitable[object]]) -> None:
        """A pause would refuse this job's own send, so it waits until the job's last report."""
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

    async def begin_send(self, only_if_current: bool) -> None:
        self.handler_knows_of_loss = True
        await self.reported()
        if self.lost.is_set():
            raise LeaseLost(_LOST)
        if self._is_settled or self._is_sending:
            raise RuntimeError("a job has one send: put all of its replies in one sending block")
        self._send_number += 1
        request = work.BeginSendRequest(
            lease_id=self._id, send_number=self._send_number, only_if_current=only_if_current
        )
        self._is_sending = True
        try:
            await retry(lambda: self._service.BeginSend(request, timeout=CALL_TIMEOUT))
        except BaseException as error:
            if isinstance(error, aio.AioRpcError) and reason_of(error) == "STALE":
                self._is_sending, self._is_settled, self._pause = False, True, None
                self.stale.set()
                self.lost.set()
                raise TurnStale(error.details()) from None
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
        if self._is_settled or self._is_sending:
            raise RuntimeError("a job cannot be skipped once it has been sent or skipped")
        self._is_settled = True
        self._start_pause()
        request = work.CompleteJobRequest(lease_id=self._id, note=_sendable(reason))
        await self._report(lambda: self._service.CompleteJob(request, timeout=CALL_TIMEOUT))

    @property
    def is_stale_and_unanswered(self) -> bool:
        return self.stale.is_set() and not self._is_settled

    async def complete(self) -> None:
        # A handler may swallow what `sending` raises, or return early once its lease is lost. Its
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
