"""Making a reply out of a handler's arguments, within the limits that hold for every provider."""

import asyncio
import json
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from albumd._errors import InvalidReply
from albumd._file import File
from albumd.v1.album_pb2 import Message
from albumd.v1.work_service_pb2 import Reply, ReplyFile

FileToSend = bytes | bytearray | memoryview | PathLike[str] | str | File | ReplyFile

_LONGEST_TEXT = 64 << 10
_MOST_FILES = 10
_MOST_DATA = 32 << 20


async def make_reply(
    text: str,
    files: Iterable[FileToSend],
    quote: Message | None,
    provider_json: Mapping[str, object] | None,
) -> Reply:
    if not isinstance(text, str):
        raise TypeError(f"a reply's text must be a str, not {type(text).__name__}")
    if not isinstance(provider_json, Mapping | None):
        raise TypeError(f"provider_json must be a dict, not {type(provider_json).__name__}")
    if isinstance(files, str | bytes | PathLike):
        raise TypeError(f"files must be a list, not one {type(files).__name__}")
    reply = Reply(
        text=well_formed(text),
        files=[await _reply_file(file) for file in files],
        quote_message_id=quote.id if quote else "",
        provider_json=_compact(provider_json) if provider_json else "",
    )
    _check(reply)
    return reply


def well_formed(text: str) -> str:
    """protobuf refuses half a surrogate pair, so that is replaced."""
    return text.encode(errors="replace").decode()


def _compact(members: Mapping[str, object]) -> str:
    return well_formed(json.dumps(dict(members), ensure_ascii=False, separators=(",", ":")))


async def _reply_file(file: FileToSend) -> ReplyFile:
    match file:
        case ReplyFile():
            return file
        case bytes() | bytearray() | memoryview():
            return ReplyFile(data=bytes(file))
        case File():
            await file._require_ready()
            return ReplyFile(attachment_id=file.attachment.id)
        case PathLike():
            return await asyncio.to_thread(_read, Path(file))
        case str() if file.lower().startswith(("http://", "https://")):
            return ReplyFile(url=file)
        # A str may come from a customer or a model, who must not be able to name a local file.
        case str():
            raise InvalidReply("a str in files must be an http(s) URL; give a local file as a Path")
    raise TypeError(f"files must be a list of bytes, Path, URL or File, not {type(file).__name__}")


def _read(path: Path) -> ReplyFile:
    with path.open("rb") as opened:
        return ReplyFile(data=opened.read(_MOST_DATA + 1), file_name=well_formed(path.name))


def _check(reply: Reply) -> None:
    """albumd checks these too, but it cannot read a request that is far too large."""
    if not (reply.text.strip() or reply.files):
        raise InvalidReply("a reply needs a text or a file")
    if len(reply.text.encode()) > _LONGEST_TEXT:
        raise InvalidReply("a reply's text may have at most 64 KiB")
    if len(reply.provider_json.encode()) > _LONGEST_TEXT:
        raise InvalidReply("a reply's provider_json may have at most 64 KiB")
    if len(reply.files) > _MOST_FILES:
        raise InvalidReply("a reply may have at most 10 files")
    if not all(file.data or file.url or file.attachment_id for file in reply.files):
        raise InvalidReply("a reply cannot have an empty file")
    if sum(len(file.data) for file in reply.files) > _MOST_DATA:
        raise InvalidReply("a reply's files may have at most 32 MiB in all")
