"""Making a call again until albumd answers it."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from grpc import StatusCode
from grpc.aio import AioRpcError
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception,
    stop_after_delay,
    stop_never,
    wait_random_exponential,
)

log = logging.getLogger("albumd")

T = TypeVar("T")

CALL_TIMEOUT = 10
"""The seconds after which a call with no answer is made again."""

READ_PATIENCE = 60
"""The seconds for which a read is retried. After that, its job fails and frees its worker."""

_TEMPORARY = {
    StatusCode.CANCELLED,
    StatusCode.DEADLINE_EXCEEDED,
    StatusCode.INTERNAL,
    StatusCode.RESOURCE_EXHAUSTED,
    StatusCode.UNAVAILABLE,
    StatusCode.UNKNOWN,
}


def has_code(error: BaseException, *codes: StatusCode) -> bool:
    return isinstance(error, AioRpcError) and error.code() in codes


def _warn(state: RetryCallState) -> None:
    error = state.outcome.exception() if state.outcome else None
    if state.attempt_number == 1 and isinstance(error, AioRpcError):
        log.warning("albumd is not answering, so the call is retried: %s", error.details())


async def retry(call: Callable[[], Awaitable[T]], patience: float | None = None) -> T:
    """The first answer that is no temporary failure, or the last after `patience` seconds."""
    attempts = AsyncRetrying(
        retry=retry_if_exception(lambda error: has_code(error, *_TEMPORARY)),
        wait=wait_random_exponential(multiplier=0.1, max=2),
        stop=stop_never if patience is None else stop_after_delay(patience),
        before_sleep=_warn,
        reraise=True,
    )

    # tenacity awaits only the result of a function that is declared async.
    async def attempt() -> T:
        return await call()

    return await attempts(attempt)
