"""Server streams that are opened again when they break."""

import asyncio
import math
from collections.abc import AsyncGenerator, Callable
from typing import Any, TypeVar

from grpc import StatusCode, aio

from albumd._calls import retry

T = TypeVar("T")

_LONGEST_SILENCE = 25
"""A watch gets a bookmark every 10 seconds, so this many without a response mean a dead link."""


async def resuming(
    open_stream: Callable[[], "aio.UnaryStreamCall[Any, T]"], patience: float = math.inf
) -> AsyncGenerator[T, None]:
    """The responses of a stream until it ends well. `open_stream` must know where to go on."""
    stream: aio.UnaryStreamCall[Any, T] | None = None

    async def read() -> T | None:
        nonlocal stream
        stream = stream or open_stream()
        try:
            async with asyncio.timeout(_LONGEST_SILENCE):
                response: Any = await stream.read()
        except aio.AioRpcError:
            stream = None
            raise
        except TimeoutError:
            stream.cancel()
            stream = None
            code, no_metadata = StatusCode.DEADLINE_EXCEEDED, aio.Metadata()
            raise aio.AioRpcError(
                code, no_metadata, no_metadata, "the stream fell silent"
            ) from None
        return None if response is aio.EOF else response

    try:
        while (response := await retry(read, patience)) is not None:
            yield response
    finally:
        if stream:
            stream.cancel()
