"""The exceptions of the package, and how any exception is put into words."""

import re
import traceback

from albumd.v1.album_pb2 import Attachment, MediaState


class JobFailed(Exception):
    """Raise it from a handler to choose when the job is tried again.

    `retry_after` is in seconds, and replaces albumd's back-off. With `give_up` the job is dead.
    """

    def __init__(
        self, cause: object = "", *, retry_after: float | None = None, give_up: bool = False
    ) -> None:
        super().__init__(cause)
        self.retry_after = retry_after
        self.give_up = give_up


class NotSent(JobFailed):
    """Raise it inside `sending` if the act certainly did not happen. The job is tried again."""


class InvalidReply(JobFailed):
    """The reply cannot be carried, so nothing was sent. The handler may give another.

    If it is not caught, the job is dead, since a retry would hold the chat up only to fail again.
    """

    def __init__(self, cause: object) -> None:
        super().__init__(cause, give_up=True)


class CannotReply(JobFailed):
    """The job's source lacks a key that it needs to send.

    If it is not caught, the job is tried again each minute, so it is answered once the key is set.
    """

    def __init__(self, cause: object) -> None:
        super().__init__(cause, retry_after=60)


class LeaseLost(Exception):
    """The job is no longer this worker's, so it must not send."""


class TurnStale(LeaseLost):
    """The answer would be out of date, so albumd has taken the job back and nothing was sent."""


class FileNotReady(Exception):
    """albumd does not have a file's bytes. `state` and `reason` say why."""

    def __init__(self, attachment: Attachment) -> None:
        self.state = MediaState.Name(attachment.state).removeprefix("MEDIA_STATE_")
        self.reason = attachment.reason
        because = f" ({self.reason})" if self.reason else ""
        super().__init__(f"the file {attachment.id} is {self.state}{because}, not READY")


class CursorExpired(Exception):
    """The feed no longer reaches back to a cursor. List again, and watch from the list's cursor."""


_URL = re.compile(r"(https?://)(?:[^\s/@]*@)?([^\s/?#'\"]+)[^\s'\"]*")
_TERMINAL_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _printable(text: str) -> str:
    # HTTP libraries quote the URL in their errors, and a bot's URL holds its token.
    return _TERMINAL_CONTROLS.sub("\ufffd", _URL.sub(r"\1\2", text))


def summary(error: BaseException) -> str:
    """An exception's type and message, with each URL cut to its host."""
    detail = str(error) or str(error.__cause__ or "")
    return _printable(f"{type(error).__name__}: {detail}".removesuffix(": "))


def with_traceback(error: BaseException) -> str:
    """As `summary`, with the traceback."""
    return _printable("".join(traceback.format_exception(error)).rstrip())
