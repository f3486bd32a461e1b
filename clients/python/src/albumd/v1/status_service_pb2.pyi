import datetime

from albumd.v1 import album_pb2 as _album_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GetStatusRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetStatusResponse(_message.Message):
    __slots__ = ("problems", "sources", "consumers", "open_reviews", "lateness", "read_at")
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    CONSUMERS_FIELD_NUMBER: _ClassVar[int]
    OPEN_REVIEWS_FIELD_NUMBER: _ClassVar[int]
    LATENESS_FIELD_NUMBER: _ClassVar[int]
    READ_AT_FIELD_NUMBER: _ClassVar[int]
    problems: _containers.RepeatedCompositeFieldContainer[Problem]
    sources: _containers.RepeatedCompositeFieldContainer[SourceStatus]
    consumers: _containers.RepeatedCompositeFieldContainer[ConsumerStatus]
    open_reviews: int
    lateness: Lateness
    read_at: _timestamp_pb2.Timestamp
    def __init__(self, problems: _Optional[_Iterable[_Union[Problem, _Mapping]]] = ..., sources: _Optional[_Iterable[_Union[SourceStatus, _Mapping]]] = ..., consumers: _Optional[_Iterable[_Union[ConsumerStatus, _Mapping]]] = ..., open_reviews: _Optional[int] = ..., lateness: _Optional[_Union[Lateness, _Mapping]] = ..., read_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Problem(_message.Message):
    __slots__ = ("kind", "subject", "summary", "advice", "is_fault")
    KIND_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    ADVICE_FIELD_NUMBER: _ClassVar[int]
    IS_FAULT_FIELD_NUMBER: _ClassVar[int]
    kind: str
    subject: str
    summary: str
    advice: str
    is_fault: bool
    def __init__(self, kind: _Optional[str] = ..., subject: _Optional[str] = ..., summary: _Optional[str] = ..., advice: _Optional[str] = ..., is_fault: _Optional[bool] = ...) -> None: ...

class SourceStatus(_message.Message):
    __slots__ = ("name", "lag", "activity")
    NAME_FIELD_NUMBER: _ClassVar[int]
    LAG_FIELD_NUMBER: _ClassVar[int]
    ACTIVITY_FIELD_NUMBER: _ClassVar[int]
    name: str
    lag: _duration_pb2.Duration
    activity: SourceActivity
    def __init__(self, name: _Optional[str] = ..., lag: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., activity: _Optional[_Union[SourceActivity, _Mapping]] = ...) -> None: ...

class SourceActivity(_message.Message):
    __slots__ = ("last_delivery_at", "held", "failed_files", "failing_forwards", "waiting_changes", "waiting_downloads", "waiting_forwards", "last_refusal_at", "last_refusal", "held_until", "refusals_in_a_row", "refused_key", "gaps", "failing_files", "failing_deliveries", "missing_reply_keys", "failed_replies", "last_failed_reply", "refused_replies")
    LAST_DELIVERY_AT_FIELD_NUMBER: _ClassVar[int]
    HELD_FIELD_NUMBER: _ClassVar[int]
    FAILED_FILES_FIELD_NUMBER: _ClassVar[int]
    FAILING_FORWARDS_FIELD_NUMBER: _ClassVar[int]
    WAITING_CHANGES_FIELD_NUMBER: _ClassVar[int]
    WAITING_DOWNLOADS_FIELD_NUMBER: _ClassVar[int]
    WAITING_FORWARDS_FIELD_NUMBER: _ClassVar[int]
    LAST_REFUSAL_AT_FIELD_NUMBER: _ClassVar[int]
    LAST_REFUSAL_FIELD_NUMBER: _ClassVar[int]
    HELD_UNTIL_FIELD_NUMBER: _ClassVar[int]
    REFUSALS_IN_A_ROW_FIELD_NUMBER: _ClassVar[int]
    REFUSED_KEY_FIELD_NUMBER: _ClassVar[int]
    GAPS_FIELD_NUMBER: _ClassVar[int]
    FAILING_FILES_FIELD_NUMBER: _ClassVar[int]
    FAILING_DELIVERIES_FIELD_NUMBER: _ClassVar[int]
    MISSING_REPLY_KEYS_FIELD_NUMBER: _ClassVar[int]
    FAILED_REPLIES_FIELD_NUMBER: _ClassVar[int]
    LAST_FAILED_REPLY_FIELD_NUMBER: _ClassVar[int]
    REFUSED_REPLIES_FIELD_NUMBER: _ClassVar[int]
    last_delivery_at: _timestamp_pb2.Timestamp
    held: int
    failed_files: int
    failing_forwards: int
    waiting_changes: int
    waiting_downloads: int
    waiting_forwards: int
    last_refusal_at: _timestamp_pb2.Timestamp
    last_refusal: str
    held_until: _timestamp_pb2.Timestamp
    refusals_in_a_row: int
    refused_key: str
    gaps: _containers.RepeatedCompositeFieldContainer[Gap]
    failing_files: FailureRun
    failing_deliveries: FailureRun
    missing_reply_keys: _containers.RepeatedScalarFieldContainer[str]
    failed_replies: int
    last_failed_reply: str
    refused_replies: FailureRun
    def __init__(self, last_delivery_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., held: _Optional[int] = ..., failed_files: _Optional[int] = ..., failing_forwards: _Optional[int] = ..., waiting_changes: _Optional[int] = ..., waiting_downloads: _Optional[int] = ..., waiting_forwards: _Optional[int] = ..., last_refusal_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., last_refusal: _Optional[str] = ..., held_until: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., refusals_in_a_row: _Optional[int] = ..., refused_key: _Optional[str] = ..., gaps: _Optional[_Iterable[_Union[Gap, _Mapping]]] = ..., failing_files: _Optional[_Union[FailureRun, _Mapping]] = ..., failing_deliveries: _Optional[_Union[FailureRun, _Mapping]] = ..., missing_reply_keys: _Optional[_Iterable[str]] = ..., failed_replies: _Optional[int] = ..., last_failed_reply: _Optional[str] = ..., refused_replies: _Optional[_Union[FailureRun, _Mapping]] = ...) -> None: ...

class Gap(_message.Message):
    __slots__ = ("since", "until", "cause", "advice")
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    ADVICE_FIELD_NUMBER: _ClassVar[int]
    since: _timestamp_pb2.Timestamp
    until: _timestamp_pb2.Timestamp
    cause: str
    advice: str
    def __init__(self, since: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., until: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., cause: _Optional[str] = ..., advice: _Optional[str] = ...) -> None: ...

class FailureRun(_message.Message):
    __slots__ = ("first_at", "last_at", "messages", "reason")
    FIRST_AT_FIELD_NUMBER: _ClassVar[int]
    LAST_AT_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    first_at: _timestamp_pb2.Timestamp
    last_at: _timestamp_pb2.Timestamp
    messages: int
    reason: str
    def __init__(self, first_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., last_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., messages: _Optional[int] = ..., reason: _Optional[str] = ...) -> None: ...

class ConsumerStatus(_message.Message):
    __slots__ = ("name", "removed", "waiting", "leased", "dead", "in_review", "oldest_job_at", "last_claim_at", "paused", "longest_paused", "recent_turns", "sending")
    NAME_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    LEASED_FIELD_NUMBER: _ClassVar[int]
    DEAD_FIELD_NUMBER: _ClassVar[int]
    IN_REVIEW_FIELD_NUMBER: _ClassVar[int]
    OLDEST_JOB_AT_FIELD_NUMBER: _ClassVar[int]
    LAST_CLAIM_AT_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    LONGEST_PAUSED_FIELD_NUMBER: _ClassVar[int]
    RECENT_TURNS_FIELD_NUMBER: _ClassVar[int]
    SENDING_FIELD_NUMBER: _ClassVar[int]
    name: str
    removed: bool
    waiting: int
    leased: int
    dead: int
    in_review: int
    oldest_job_at: _timestamp_pb2.Timestamp
    last_claim_at: _timestamp_pb2.Timestamp
    paused: int
    longest_paused: _containers.RepeatedCompositeFieldContainer[PausedCustomer]
    recent_turns: RecentTurns
    sending: int
    def __init__(self, name: _Optional[str] = ..., removed: _Optional[bool] = ..., waiting: _Optional[int] = ..., leased: _Optional[int] = ..., dead: _Optional[int] = ..., in_review: _Optional[int] = ..., oldest_job_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., last_claim_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., paused: _Optional[int] = ..., longest_paused: _Optional[_Iterable[_Union[PausedCustomer, _Mapping]]] = ..., recent_turns: _Optional[_Union[RecentTurns, _Mapping]] = ..., sending: _Optional[int] = ...) -> None: ...

class RecentTurns(_message.Message):
    __slots__ = ("turns", "answered_by_staff", "skipped", "last_skip_note")
    TURNS_FIELD_NUMBER: _ClassVar[int]
    ANSWERED_BY_STAFF_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    LAST_SKIP_NOTE_FIELD_NUMBER: _ClassVar[int]
    turns: int
    answered_by_staff: int
    skipped: int
    last_skip_note: str
    def __init__(self, turns: _Optional[int] = ..., answered_by_staff: _Optional[int] = ..., skipped: _Optional[int] = ..., last_skip_note: _Optional[str] = ...) -> None: ...

class PausedCustomer(_message.Message):
    __slots__ = ("scope", "waiting_since", "paused_until")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    WAITING_SINCE_FIELD_NUMBER: _ClassVar[int]
    PAUSED_UNTIL_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    waiting_since: _timestamp_pb2.Timestamp
    paused_until: _timestamp_pb2.Timestamp
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., waiting_since: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., paused_until: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Lateness(_message.Message):
    __slots__ = ("quiet_period", "buckets", "albums", "albums_without_total", "albums_split")
    QUIET_PERIOD_FIELD_NUMBER: _ClassVar[int]
    BUCKETS_FIELD_NUMBER: _ClassVar[int]
    ALBUMS_FIELD_NUMBER: _ClassVar[int]
    ALBUMS_WITHOUT_TOTAL_FIELD_NUMBER: _ClassVar[int]
    ALBUMS_SPLIT_FIELD_NUMBER: _ClassVar[int]
    quiet_period: _duration_pb2.Duration
    buckets: _containers.RepeatedCompositeFieldContainer[LatenessBucket]
    albums: int
    albums_without_total: int
    albums_split: int
    def __init__(self, quiet_period: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., buckets: _Optional[_Iterable[_Union[LatenessBucket, _Mapping]]] = ..., albums: _Optional[int] = ..., albums_without_total: _Optional[int] = ..., albums_split: _Optional[int] = ...) -> None: ...

class LatenessBucket(_message.Message):
    __slots__ = ("up_to", "children")
    UP_TO_FIELD_NUMBER: _ClassVar[int]
    CHILDREN_FIELD_NUMBER: _ClassVar[int]
    up_to: _duration_pb2.Duration
    children: int
    def __init__(self, up_to: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., children: _Optional[int] = ...) -> None: ...
