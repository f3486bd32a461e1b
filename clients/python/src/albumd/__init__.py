"""The asyncio client of albumd. `run` is where a bot begins, and `Client` any other program."""

from albumd._client import Client
from albumd._errors import (
    CannotReply,
    CursorExpired,
    FileNotReady,
    InvalidReply,
    JobFailed,
    LeaseLost,
    NotSent,
    TurnStale,
)
from albumd._file import File
from albumd._job import Job
from albumd._run import run
from albumd.v1.album_pb2 import Message
from albumd.v1.work_service_pb2 import ReplyFile

__all__ = [
    "CannotReply",
    "Client",
    "CursorExpired",
    "File",
    "FileNotReady",
    "InvalidReply",
    "Job",
    "JobFailed",
    "LeaseLost",
    "Message",
    "NotSent",
    "ReplyFile",
    "TurnStale",
    "run",
]
