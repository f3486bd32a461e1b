"""The asyncio client of albumd. `Client` is where to begin."""

from albumd._client import Client
from albumd._errors import CursorExpired, FileNotReady, JobFailed, LeaseLost, NotSent, TurnStale
from albumd._file import File
from albumd._job import Job

__all__ = [
    "Client",
    "CursorExpired",
    "File",
    "FileNotReady",
    "Job",
    "JobFailed",
    "LeaseLost",
    "NotSent",
    "TurnStale",
]
