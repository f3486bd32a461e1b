"""Making a call again until albumd answers it."""

import asyncio
import logging
import math
import random
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

from google.protobuf.any_pb2 import Any
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet
from grpc import StatusCode
from grpc.aio import AioRpcError, Metadata

log = logging.getLogger("albumd")

T = TypeVar("T")

CALL_TIMEOUT = 10
"""The seconds after which a call with no answer is made again."""

READ_PATIENCE = 60
"""The seconds for which a read is retried. After that, its job fails and frees its worker."""

_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 2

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


def reason_of(error: AioRpcError) -> str:
    """The reason in its `google.rpc.ErrorInfo`, or nothing."""
    statuses = (error.trailing_metadata() or Metadata()).get_all("grpc-status-details-bin")
    details = [Any.FromString(detail) for status in statuses for detail in _fields(status, 3)]
    infos = [detail.value for detail in details if detail.TypeName() == "google.rpc.ErrorInfo"]
    return next((reason.decode() for info in infos for reason in _fields(info, 1)), "")


def _fields(message: bytes | str, number: int) -> list[bytes]:
    """The values of one field of an encoded message, for which this package has no class."""
    fields = UnknownFieldSet(Empty.FromString(cast(bytes, message)))
    listed = (fields[index] for index in range(len(fields)))
    return [field.data for field in listed if field.field_number == number]


async def retry(call: Callable[[], Awaitable[T]], patience: float = math.inf) -> T:
    """The first answer that is no temporary failure, or the last after `patience` seconds."""
    # The library tenacity does the same, but took a fifth of this client's processor time.
    give_up_at, longest_pause = time.monotonic() + patience, _FIRST_PAUSE
    while True:
        try:
            return await call()
        except AioRpcError as error:
            if error.code() not in _TEMPORARY or time.monotonic() >= give_up_at:
                raise
            if longest_pause == _FIRST_PAUSE:
                log.warning("albumd is not answering, so the call is retried: %s", error.details())
        await asyncio.sleep(random.uniform(0, longest_pause))
        longest_pause = min(2 * longest_pause, _LONGEST_PAUSE)
