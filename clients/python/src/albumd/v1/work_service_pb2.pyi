import datetime

from albumd.v1 import album_pb2 as _album_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Staleness(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STALENESS_UNSPECIFIED: _ClassVar[Staleness]
    STALENESS_CUSTOMER_WROTE: _ClassVar[Staleness]
    STALENESS_STAFF_ANSWERED: _ClassVar[Staleness]
    STALENESS_PAUSED: _ClassVar[Staleness]
    STALENESS_DELETED: _ClassVar[Staleness]

class SendResult(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SEND_RESULT_UNSPECIFIED: _ClassVar[SendResult]
    SEND_RESULT_SENT: _ClassVar[SendResult]
    SEND_RESULT_NOT_SENT: _ClassVar[SendResult]
    SEND_RESULT_UNKNOWN: _ClassVar[SendResult]
STALENESS_UNSPECIFIED: Staleness
STALENESS_CUSTOMER_WROTE: Staleness
STALENESS_STAFF_ANSWERED: Staleness
STALENESS_PAUSED: Staleness
STALENESS_DELETED: Staleness
SEND_RESULT_UNSPECIFIED: SendResult
SEND_RESULT_SENT: SendResult
SEND_RESULT_NOT_SENT: SendResult
SEND_RESULT_UNKNOWN: SendResult

class ClaimJobsRequest(_message.Message):
    __slots__ = ("max_jobs", "lease", "wait")
    MAX_JOBS_FIELD_NUMBER: _ClassVar[int]
    LEASE_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    max_jobs: int
    lease: _duration_pb2.Duration
    wait: _duration_pb2.Duration
    def __init__(self, max_jobs: _Optional[int] = ..., lease: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., wait: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class ClaimJobsResponse(_message.Message):
    __slots__ = ("jobs",)
    JOBS_FIELD_NUMBER: _ClassVar[int]
    jobs: _containers.RepeatedCompositeFieldContainer[Job]
    def __init__(self, jobs: _Optional[_Iterable[_Union[Job, _Mapping]]] = ...) -> None: ...

class Job(_message.Message):
    __slots__ = ("lease_id", "attempt", "decision", "messages", "rest_of_turn", "lease_expires_at", "turn_id", "workspace", "text", "files")
    LEASE_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    REST_OF_TURN_FIELD_NUMBER: _ClassVar[int]
    LEASE_EXPIRES_AT_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    WORKSPACE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    lease_id: str
    attempt: int
    decision: _album_pb2.Decision
    messages: _containers.RepeatedCompositeFieldContainer[_album_pb2.Message]
    rest_of_turn: _containers.RepeatedCompositeFieldContainer[TurnPart]
    lease_expires_at: _timestamp_pb2.Timestamp
    turn_id: str
    workspace: str
    text: str
    files: _containers.RepeatedCompositeFieldContainer[_album_pb2.Attachment]
    def __init__(self, lease_id: _Optional[str] = ..., attempt: _Optional[int] = ..., decision: _Optional[_Union[_album_pb2.Decision, _Mapping]] = ..., messages: _Optional[_Iterable[_Union[_album_pb2.Message, _Mapping]]] = ..., rest_of_turn: _Optional[_Iterable[_Union[TurnPart, _Mapping]]] = ..., lease_expires_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., turn_id: _Optional[str] = ..., workspace: _Optional[str] = ..., text: _Optional[str] = ..., files: _Optional[_Iterable[_Union[_album_pb2.Attachment, _Mapping]]] = ...) -> None: ...

class TurnPart(_message.Message):
    __slots__ = ("decision", "messages")
    DECISION_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    decision: _album_pb2.Decision
    messages: _containers.RepeatedCompositeFieldContainer[_album_pb2.Message]
    def __init__(self, decision: _Optional[_Union[_album_pb2.Decision, _Mapping]] = ..., messages: _Optional[_Iterable[_Union[_album_pb2.Message, _Mapping]]] = ...) -> None: ...

class CompleteJobRequest(_message.Message):
    __slots__ = ("lease_id", "note")
    LEASE_ID_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    lease_id: str
    note: str
    def __init__(self, lease_id: _Optional[str] = ..., note: _Optional[str] = ...) -> None: ...

class CompleteJobResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ExtendLeaseRequest(_message.Message):
    __slots__ = ("lease_id", "lease", "wait")
    LEASE_ID_FIELD_NUMBER: _ClassVar[int]
    LEASE_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    lease_id: str
    lease: _duration_pb2.Duration
    wait: _duration_pb2.Duration
    def __init__(self, lease_id: _Optional[str] = ..., lease: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., wait: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class ExtendLeaseResponse(_message.Message):
    __slots__ = ("lease_expires_at", "stale")
    LEASE_EXPIRES_AT_FIELD_NUMBER: _ClassVar[int]
    STALE_FIELD_NUMBER: _ClassVar[int]
    lease_expires_at: _timestamp_pb2.Timestamp
    stale: Staleness
    def __init__(self, lease_expires_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., stale: _Optional[_Union[Staleness, str]] = ...) -> None: ...

class FailJobRequest(_message.Message):
    __slots__ = ("lease_id", "cause", "give_up", "retry_after")
    LEASE_ID_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    GIVE_UP_FIELD_NUMBER: _ClassVar[int]
    RETRY_AFTER_FIELD_NUMBER: _ClassVar[int]
    lease_id: str
    cause: str
    give_up: bool
    retry_after: _duration_pb2.Duration
    def __init__(self, lease_id: _Optional[str] = ..., cause: _Optional[str] = ..., give_up: _Optional[bool] = ..., retry_after: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class FailJobResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class BeginSendRequest(_message.Message):
    __slots__ = ("lease_id", "only_if_current", "send_number")
    LEASE_ID_FIELD_NUMBER: _ClassVar[int]
    ONLY_IF_CURRENT_FIELD_NUMBER: _ClassVar[int]
    SEND_NUMBER_FIELD_NUMBER: _ClassVar[int]
    lease_id: str
    only_if_current: bool
    send_number: int
    def __init__(self, lease_id: _Optional[str] = ..., only_if_current: _Optional[bool] = ..., send_number: _Optional[int] = ...) -> None: ...

class BeginSendResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class EndSendRequest(_message.Message):
    __slots__ = ("lease_id", "result", "note", "send_number")
    LEASE_ID_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    SEND_NUMBER_FIELD_NUMBER: _ClassVar[int]
    lease_id: str
    result: SendResult
    note: str
    send_number: int
    def __init__(self, lease_id: _Optional[str] = ..., result: _Optional[_Union[SendResult, str]] = ..., note: _Optional[str] = ..., send_number: _Optional[int] = ...) -> None: ...

class EndSendResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ReplyRequest(_message.Message):
    __slots__ = ("lease_id", "reply", "even_if_stale")
    LEASE_ID_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    EVEN_IF_STALE_FIELD_NUMBER: _ClassVar[int]
    lease_id: str
    reply: Reply
    even_if_stale: bool
    def __init__(self, lease_id: _Optional[str] = ..., reply: _Optional[_Union[Reply, _Mapping]] = ..., even_if_stale: _Optional[bool] = ...) -> None: ...

class Reply(_message.Message):
    __slots__ = ("text", "files", "quote_message_id", "provider_json")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    QUOTE_MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_JSON_FIELD_NUMBER: _ClassVar[int]
    text: str
    files: _containers.RepeatedCompositeFieldContainer[ReplyFile]
    quote_message_id: str
    provider_json: str
    def __init__(self, text: _Optional[str] = ..., files: _Optional[_Iterable[_Union[ReplyFile, _Mapping]]] = ..., quote_message_id: _Optional[str] = ..., provider_json: _Optional[str] = ...) -> None: ...

class ReplyFile(_message.Message):
    __slots__ = ("data", "url", "attachment_id", "mime_type", "file_name")
    DATA_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    ATTACHMENT_ID_FIELD_NUMBER: _ClassVar[int]
    MIME_TYPE_FIELD_NUMBER: _ClassVar[int]
    FILE_NAME_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    url: str
    attachment_id: str
    mime_type: str
    file_name: str
    def __init__(self, data: _Optional[bytes] = ..., url: _Optional[str] = ..., attachment_id: _Optional[str] = ..., mime_type: _Optional[str] = ..., file_name: _Optional[str] = ...) -> None: ...

class ReplyResponse(_message.Message):
    __slots__ = ("stale",)
    STALE_FIELD_NUMBER: _ClassVar[int]
    stale: Staleness
    def __init__(self, stale: _Optional[_Union[Staleness, str]] = ...) -> None: ...

class ShowTypingRequest(_message.Message):
    __slots__ = ("lease_id",)
    LEASE_ID_FIELD_NUMBER: _ClassVar[int]
    lease_id: str
    def __init__(self, lease_id: _Optional[str] = ...) -> None: ...

class ShowTypingResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ReturnJobRequest(_message.Message):
    __slots__ = ("lease_id", "retry_after", "cause")
    LEASE_ID_FIELD_NUMBER: _ClassVar[int]
    RETRY_AFTER_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    lease_id: str
    retry_after: _duration_pb2.Duration
    cause: str
    def __init__(self, lease_id: _Optional[str] = ..., retry_after: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., cause: _Optional[str] = ...) -> None: ...

class ReturnJobResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
