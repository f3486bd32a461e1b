"""A whole bot, set up from the environment."""

import asyncio
import os
from contextlib import suppress

from grpc import StatusCode, aio

from albumd._client import Client
from albumd._job import Job
from albumd._worker import Handler

_VARIABLES = {
    "ALBUMD_URL": "the address of the albums service, such as 127.0.0.1:50051",
    "ALBUMD_TOKEN": "one of a consumer's tokens in albumd.toml",
    "ALBUMD_WORKSPACE": "the one workspace to serve, or to nothing",
}


def run(
    handler: Handler,
    *,
    typing: bool = False,
    concurrency: int = 100,
    lease: float = 30,
    grace: float = 25,
    cancel_stale: bool = True,
    ca: bytes | None = None,
) -> None:
    """Runs `handler` for each job until SIGTERM or Ctrl-C, in an event loop of its own.

    It reads `ALBUMD_URL` and `ALBUMD_TOKEN`, and exits with the cause if either is missing or
    wrong. A shared consumer's token serves every workspace, or only `ALBUMD_WORKSPACE` if that is
    set. With `typing`, each customer sees the bot type while their handler runs. The other
    arguments are those of `Client` and `Client.work`.
    """

    async def handle(job: Job) -> None:
        if typing:
            job.typing()
        await handler(job)

    async def work() -> None:
        async with _connect(ca) as client:
            await client.work(
                handle, concurrency=concurrency, lease=lease, grace=grace, cancel_stale=cancel_stale
            )

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(work())
    except aio.AioRpcError as error:
        match error.code():
            case StatusCode.UNAUTHENTICATED | StatusCode.PERMISSION_DENIED:
                raise _exit("ALBUMD_TOKEN", f"was refused ({error.details()})") from None
            case StatusCode.NOT_FOUND:
                raise _exit("ALBUMD_WORKSPACE", "names no workspace") from None
            case StatusCode.UNIMPLEMENTED:
                raise _exit("ALBUMD_URL", "leads to another server") from None
        raise


def _connect(ca: bytes | None) -> Client:
    for name in ("ALBUMD_URL", "ALBUMD_TOKEN"):
        if not os.getenv(name):
            raise _exit(name, "is not set")
    workspace = os.getenv("ALBUMD_WORKSPACE", "")
    try:
        return Client(
            os.environ["ALBUMD_URL"], os.environ["ALBUMD_TOKEN"], workspace=workspace, ca=ca
        )
    except ValueError as error:
        raise SystemExit(f"albumd: ALBUMD_URL or ALBUMD_TOKEN is wrong: {error}") from None


def _exit(variable: str, problem: str) -> SystemExit:
    return SystemExit(f"albumd: {variable} {problem}; set it to {_VARIABLES[variable]}")
