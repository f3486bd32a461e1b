"""The loop that claims jobs and runs a handler for each."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TYPE_CHECKING

from albumd._calls import CALL_TIMEOUT, log, retry
from albumd._errors import JobFailed, LeaseLost, TurnStale, summary, with_traceback
from albumd._job import Job, whole_turn
from albumd._lease import Lease
from albumd._workspace import in_workspace
from albumd.v1 import work_service_pb2 as work

if TYPE_CHECKING:
    from albumd.v1.album_service_pb2_grpc import AlbumServiceAsyncStub
    from albumd.v1.queue_service_pb2_grpc import QueueServiceAsyncStub
    from albumd.v1.work_service_pb2_grpc import WorkServiceAsyncStub

Handler = Callable[[Job], Awaitable[object]]

_STOPPED = "the worker stopped"
_CLAIM_WAIT = 30
_MOST_IN_A_CLAIM = 1000
_LAST_CLAIM_WAIT = 0.5
"""The seconds for which a claim stays open after a stop, since its answer may be on its way."""
_LAST_REPORTS_WAIT = 2
"""The seconds that cancelled handlers get to give their jobs back."""


@dataclass
class Worker:
    albums: "AlbumServiceAsyncStub"
    queues: "QueueServiceAsyncStub"
    service: "WorkServiceAsyncStub"
    handler: Handler
    concurrency: int
    lease_seconds: float
    grace_seconds: float
    cancel_stale: bool
    _running: dict[asyncio.Task[None], Lease] = field(default_factory=dict)
    _is_stopping: bool = False
    _has_cancelled_handlers: bool = False

    async def run(self, stop: asyncio.Event) -> None:
        claiming = asyncio.create_task(self._claim_until_stopped())
        stopping = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([claiming, stopping], return_when=asyncio.FIRST_COMPLETED)
            if claiming.done():
                claiming.result()
        finally:
            stopping.cancel()
            await self._finish_or_return_jobs(claiming)

    async def _claim_until_stopped(self) -> None:
        while not self._is_stopping:
            # It claims only what it can begin at once, so that other workers get the rest.
            if len(self._running) >= self.concurrency:
                await asyncio.wait(self._running, return_when=asyncio.FIRST_COMPLETED)
                continue
            for claimed in (await retry(self._claim)).jobs:
                lease = Lease(self.service, claimed, self.lease_seconds)
                task = asyncio.create_task(self._work_on(claimed, lease))
                self._running[task] = lease
                task.add_done_callback(self._running.pop)

    async def _claim(self) -> work.ClaimJobsResponse:
        request = work.ClaimJobsRequest(
            max_jobs=min(self.concurrency - len(self._running), _MOST_IN_A_CLAIM),
            lease=timedelta(seconds=self.lease_seconds),
            wait=timedelta(seconds=_CLAIM_WAIT),
        )
        return await self.service.ClaimJobs(request, timeout=_CLAIM_WAIT + CALL_TIMEOUT)

    async def _work_on(self, claimed: work.Job, lease: Lease) -> None:
        renewal = asyncio.create_task(lease.keep())
        try:
            await (lease.give_back(_STOPPED) if self._is_stopping else self._handle(claimed, lease))
        finally:
            renewal.cancel()
            await lease.reported()

    async def _handle(self, claimed: work.Job, lease: Lease) -> None:
        failure: BaseException | None = None
        if self.cancel_stale and (task := asyncio.current_task()):
            lease.on_stale = task.cancel
            lease.watch()
        albums = in_workspace(self.albums, claimed.workspace)
        queues = in_workspace(self.queues, claimed.workspace)
        try:
            if messages := await whole_turn(albums, claimed):
                job = Job(albums, queues, lease, claimed, messages, self.cancel_stale)
                await self.handler(job)
        # A handler that awaits a cancelled task of its own has failed like any other.
        except (Exception, asyncio.CancelledError) as error:
            failure = error
        lease.stop_background_calls()

        # Whatever a handler has made of its cancellation, it has not done its job.
        if self._has_cancelled_handlers:
            await lease.give_back(_STOPPED)
        # A handler that has been told of a stale turn may stop in any way, with no answer given.
        elif isinstance(failure, TurnStale) or (
            lease.is_stale_and_unanswered and not isinstance(failure, JobFailed)
        ):
            await lease.give_back("")
        elif failure is None:
            await lease.complete()
        else:
            is_foreseen = isinstance(failure, JobFailed | LeaseLost)
            words = summary(failure) if is_foreseen else with_traceback(failure)
            log.warning("the job %s failed: %s", claimed.decision.id, words)
            await lease.fail(failure)

    async def _finish_or_return_jobs(self, claiming: asyncio.Task[None]) -> None:
        self._is_stopping = True
        try:
            await asyncio.wait([claiming], timeout=_LAST_CLAIM_WAIT)
            claiming.cancel()
            if self._running:
                await asyncio.wait(self._running, timeout=self.grace_seconds)
        finally:
            claiming.cancel()
            self._has_cancelled_handlers = True
            for task in self._running:
                task.cancel()
            if self._running:
                await asyncio.wait(self._running, timeout=_LAST_REPORTS_WAIT)
            # albumd is out of reach, and deals with these jobs when their leases run out.
            for task, lease in self._running.items():
                lease.abandon()
                task.cancel()
