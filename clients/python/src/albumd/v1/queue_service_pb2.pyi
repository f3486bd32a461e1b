import datetime

from albumd.v1 import album_pb2 as _album_pb2
from albumd.v1 import album_service_pb2 as _album_service_pb2
from albumd.v1 import work_service_pb2 as _work_service_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class JobWait(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    JOB_WAIT_UNSPECIFIED: _ClassVar[JobWait]
    JOB_WAIT_WORKER: _ClassVar[JobWait]
    JOB_WAIT_FILES: _ClassVar[JobWait]
    JOB_WAIT_RETRY: _ClassVar[JobWait]
    JOB_WAIT_REST_OF_TURN: _ClassVar[JobWait]
    JOB_WAIT_EARLIER_MESSAGE: _ClassVar[JobWait]
    JOB_WAIT_PAUSE: _ClassVar[JobWait]

class JobAction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    JOB_ACTION_UNSPECIFIED: _ClassVar[JobAction]
    JOB_ACTION_REQUEUE: _ClassVar[JobAction]
    JOB_ACTION_DISMISS: _ClassVar[JobAction]
    JOB_ACTION_OFFER: _ClassVar[JobAction]

class JobState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    JOB_STATE_UNSPECIFIED: _ClassVar[JobState]
    JOB_STATE_WAITING: _ClassVar[JobState]
    JOB_STATE_LEASED: _ClassVar[JobState]
    JOB_STATE_COMPLETED: _ClassVar[JobState]
    JOB_STATE_DEAD: _ClassVar[JobState]
    JOB_STATE_IN_REVIEW: _ClassVar[JobState]
    JOB_STATE_DISMISSED: _ClassVar[JobState]
    JOB_STATE_SENDING: _ClassVar[JobState]

class ReviewCause(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REVIEW_CAUSE_UNSPECIFIED: _ClassVar[ReviewCause]
    REVIEW_CAUSE_LATE_ITEMS: _ClassVar[ReviewCause]
    REVIEW_CAUSE_FLAGGED_ALBUM: _ClassVar[ReviewCause]
    REVIEW_CAUSE_WORKER_VANISHED: _ClassVar[ReviewCause]
    REVIEW_CAUSE_RESTORED: _ClassVar[ReviewCause]
    REVIEW_CAUSE_SEND_UNCONFIRMED: _ClassVar[ReviewCause]
    REVIEW_CAUSE_TOO_MANY_REPLIES: _ClassVar[ReviewCause]

class ReviewAction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REVIEW_ACTION_UNSPECIFIED: _ClassVar[ReviewAction]
    REVIEW_ACTION_DISMISS: _ClassVar[ReviewAction]
    REVIEW_ACTION_RELEASE: _ClassVar[ReviewAction]

class OfferOutcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OFFER_OUTCOME_UNSPECIFIED: _ClassVar[OfferOutcome]
    OFFER_OUTCOME_OFFERED: _ClassVar[OfferOutcome]
    OFFER_OUTCOME_ALREADY_OFFERED: _ClassVar[OfferOutcome]
    OFFER_OUTCOME_ALREADY_DONE: _ClassVar[OfferOutcome]

class NoJobReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    NO_JOB_REASON_UNSPECIFIED: _ClassVar[NoJobReason]
    NO_JOB_REASON_OUTBOUND: _ClassVar[NoJobReason]
    NO_JOB_REASON_DELETED: _ClassVar[NoJobReason]
    NO_JOB_REASON_FORWARDED: _ClassVar[NoJobReason]
    NO_JOB_REASON_NOTICE: _ClassVar[NoJobReason]
    NO_JOB_REASON_NO_CONSUMER: _ClassVar[NoJobReason]
    NO_JOB_REASON_KIND_NOT_TAKEN: _ClassVar[NoJobReason]
    NO_JOB_REASON_FILTERED: _ClassVar[NoJobReason]
JOB_WAIT_UNSPECIFIED: JobWait
JOB_WAIT_WORKER: JobWait
JOB_WAIT_FILES: JobWait
JOB_WAIT_RETRY: JobWait
JOB_WAIT_REST_OF_TURN: JobWait
JOB_WAIT_EARLIER_MESSAGE: JobWait
JOB_WAIT_PAUSE: JobWait
JOB_ACTION_UNSPECIFIED: JobAction
JOB_ACTION_REQUEUE: JobAction
JOB_ACTION_DISMISS: JobAction
JOB_ACTION_OFFER: JobAction
JOB_STATE_UNSPECIFIED: JobState
JOB_STATE_WAITING: JobState
JOB_STATE_LEASED: JobState
JOB_STATE_COMPLETED: JobState
JOB_STATE_DEAD: JobState
JOB_STATE_IN_REVIEW: JobState
JOB_STATE_DISMISSED: JobState
JOB_STATE_SENDING: JobState
REVIEW_CAUSE_UNSPECIFIED: ReviewCause
REVIEW_CAUSE_LATE_ITEMS: ReviewCause
REVIEW_CAUSE_FLAGGED_ALBUM: ReviewCause
REVIEW_CAUSE_WORKER_VANISHED: ReviewCause
REVIEW_CAUSE_RESTORED: ReviewCause
REVIEW_CAUSE_SEND_UNCONFIRMED: ReviewCause
REVIEW_CAUSE_TOO_MANY_REPLIES: ReviewCause
REVIEW_ACTION_UNSPECIFIED: ReviewAction
REVIEW_ACTION_DISMISS: ReviewAction
REVIEW_ACTION_RELEASE: ReviewAction
OFFER_OUTCOME_UNSPECIFIED: OfferOutcome
OFFER_OUTCOME_OFFERED: OfferOutcome
OFFER_OUTCOME_ALREADY_OFFERED: OfferOutcome
OFFER_OUTCOME_ALREADY_DONE: OfferOutcome
NO_JOB_REASON_UNSPECIFIED: NoJobReason
NO_JOB_REASON_OUTBOUND: NoJobReason
NO_JOB_REASON_DELETED: NoJobReason
NO_JOB_REASON_FORWARDED: NoJobReason
NO_JOB_REASON_NOTICE: NoJobReason
NO_JOB_REASON_NO_CONSUMER: NoJobReason
NO_JOB_REASON_KIND_NOT_TAKEN: NoJobReason
NO_JOB_REASON_FILTERED: NoJobReason

class JobStatus(_message.Message):
    __slots__ = ("consumer", "decision", "scope", "state", "attempts", "last_error", "updated_at", "due_at", "send_began_at", "send_note", "operator_action", "waits_for", "turn", "consumer_removed", "skipped", "went_stale", "has_reply")
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    LAST_ERROR_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    DUE_AT_FIELD_NUMBER: _ClassVar[int]
    SEND_BEGAN_AT_FIELD_NUMBER: _ClassVar[int]
    SEND_NOTE_FIELD_NUMBER: _ClassVar[int]
    OPERATOR_ACTION_FIELD_NUMBER: _ClassVar[int]
    WAITS_FOR_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_REMOVED_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    WENT_STALE_FIELD_NUMBER: _ClassVar[int]
    HAS_REPLY_FIELD_NUMBER: _ClassVar[int]
    consumer: str
    decision: _album_pb2.Decision
    scope: _album_pb2.Scope
    state: JobState
    attempts: int
    last_error: str
    updated_at: _timestamp_pb2.Timestamp
    due_at: _timestamp_pb2.Timestamp
    send_began_at: _timestamp_pb2.Timestamp
    send_note: str
    operator_action: OperatorAction
    waits_for: JobWait
    turn: TurnPlace
    consumer_removed: bool
    skipped: bool
    went_stale: _work_service_pb2.Staleness
    has_reply: bool
    def __init__(self, consumer: _Optional[str] = ..., decision: _Optional[_Union[_album_pb2.Decision, _Mapping]] = ..., scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., state: _Optional[_Union[JobState, str]] = ..., attempts: _Optional[int] = ..., last_error: _Optional[str] = ..., updated_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., due_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., send_began_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., send_note: _Optional[str] = ..., operator_action: _Optional[_Union[OperatorAction, _Mapping]] = ..., waits_for: _Optional[_Union[JobWait, str]] = ..., turn: _Optional[_Union[TurnPlace, _Mapping]] = ..., consumer_removed: _Optional[bool] = ..., skipped: _Optional[bool] = ..., went_stale: _Optional[_Union[_work_service_pb2.Staleness, str]] = ..., has_reply: _Optional[bool] = ...) -> None: ...

class TurnPlace(_message.Message):
    __slots__ = ("id", "position", "size")
    ID_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    id: str
    position: int
    size: int
    def __init__(self, id: _Optional[str] = ..., position: _Optional[int] = ..., size: _Optional[int] = ...) -> None: ...

class OperatorAction(_message.Message):
    __slots__ = ("action", "note", "taken_at")
    ACTION_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    TAKEN_AT_FIELD_NUMBER: _ClassVar[int]
    action: JobAction
    note: str
    taken_at: _timestamp_pb2.Timestamp
    def __init__(self, action: _Optional[_Union[JobAction, str]] = ..., note: _Optional[str] = ..., taken_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class RequeueJobRequest(_message.Message):
    __slots__ = ("decision_id", "consumer")
    DECISION_ID_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    decision_id: str
    consumer: str
    def __init__(self, decision_id: _Optional[str] = ..., consumer: _Optional[str] = ...) -> None: ...

class RequeueJobResponse(_message.Message):
    __slots__ = ("job",)
    JOB_FIELD_NUMBER: _ClassVar[int]
    job: JobStatus
    def __init__(self, job: _Optional[_Union[JobStatus, _Mapping]] = ...) -> None: ...

class Review(_message.Message):
    __slots__ = ("id", "cause", "scope", "album_id", "decision", "consumer", "created_at", "resolution", "rest_of_turn")
    ID_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    ALBUM_ID_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    REST_OF_TURN_FIELD_NUMBER: _ClassVar[int]
    id: str
    cause: ReviewCause
    scope: _album_pb2.Scope
    album_id: str
    decision: _album_pb2.Decision
    consumer: str
    created_at: _timestamp_pb2.Timestamp
    resolution: Resolution
    rest_of_turn: _containers.RepeatedCompositeFieldContainer[_album_pb2.Decision]
    def __init__(self, id: _Optional[str] = ..., cause: _Optional[_Union[ReviewCause, str]] = ..., scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., album_id: _Optional[str] = ..., decision: _Optional[_Union[_album_pb2.Decision, _Mapping]] = ..., consumer: _Optional[str] = ..., created_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., resolution: _Optional[_Union[Resolution, _Mapping]] = ..., rest_of_turn: _Optional[_Iterable[_Union[_album_pb2.Decision, _Mapping]]] = ...) -> None: ...

class Resolution(_message.Message):
    __slots__ = ("action", "note", "consumer", "resolved_at")
    ACTION_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_AT_FIELD_NUMBER: _ClassVar[int]
    action: ReviewAction
    note: str
    consumer: str
    resolved_at: _timestamp_pb2.Timestamp
    def __init__(self, action: _Optional[_Union[ReviewAction, str]] = ..., note: _Optional[str] = ..., consumer: _Optional[str] = ..., resolved_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ResolveReviewRequest(_message.Message):
    __slots__ = ("id", "action", "note", "consumer")
    ID_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    id: str
    action: ReviewAction
    note: str
    consumer: str
    def __init__(self, id: _Optional[str] = ..., action: _Optional[_Union[ReviewAction, str]] = ..., note: _Optional[str] = ..., consumer: _Optional[str] = ...) -> None: ...

class ResolveReviewResponse(_message.Message):
    __slots__ = ("review",)
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    review: Review
    def __init__(self, review: _Optional[_Union[Review, _Mapping]] = ...) -> None: ...

class JobFilter(_message.Message):
    __slots__ = ("scope", "album_id", "message_id", "decision_id", "consumer", "time", "error_contains")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    ALBUM_ID_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    DECISION_ID_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    ERROR_CONTAINS_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    album_id: str
    message_id: str
    decision_id: str
    consumer: str
    time: _album_service_pb2.TimeRange
    error_contains: str
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., album_id: _Optional[str] = ..., message_id: _Optional[str] = ..., decision_id: _Optional[str] = ..., consumer: _Optional[str] = ..., time: _Optional[_Union[_album_service_pb2.TimeRange, _Mapping]] = ..., error_contains: _Optional[str] = ...) -> None: ...

class FindJobsRequest(_message.Message):
    __slots__ = ("filter", "state", "page_size", "page_token", "whole_turns")
    FILTER_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WHOLE_TURNS_FIELD_NUMBER: _ClassVar[int]
    filter: JobFilter
    state: JobState
    page_size: int
    page_token: str
    whole_turns: bool
    def __init__(self, filter: _Optional[_Union[JobFilter, _Mapping]] = ..., state: _Optional[_Union[JobState, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., whole_turns: _Optional[bool] = ...) -> None: ...

class FindJobsResponse(_message.Message):
    __slots__ = ("jobs", "next_page_token")
    JOBS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    jobs: _containers.RepeatedCompositeFieldContainer[JobStatus]
    next_page_token: str
    def __init__(self, jobs: _Optional[_Iterable[_Union[JobStatus, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class OfferDecisionRequest(_message.Message):
    __slots__ = ("decision_id", "message_id", "consumer", "note", "again_after_attempts")
    DECISION_ID_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    AGAIN_AFTER_ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    decision_id: str
    message_id: str
    consumer: str
    note: str
    again_after_attempts: int
    def __init__(self, decision_id: _Optional[str] = ..., message_id: _Optional[str] = ..., consumer: _Optional[str] = ..., note: _Optional[str] = ..., again_after_attempts: _Optional[int] = ...) -> None: ...

class OfferDecisionResponse(_message.Message):
    __slots__ = ("outcome", "job")
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    outcome: OfferOutcome
    job: JobStatus
    def __init__(self, outcome: _Optional[_Union[OfferOutcome, str]] = ..., job: _Optional[_Union[JobStatus, _Mapping]] = ...) -> None: ...

class ResolveDeadJobsRequest(_message.Message):
    __slots__ = ("filter", "action", "note", "page_token", "state", "except_jobs")
    FILTER_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    EXCEPT_JOBS_FIELD_NUMBER: _ClassVar[int]
    filter: JobFilter
    action: JobAction
    note: str
    page_token: str
    state: JobState
    except_jobs: _containers.RepeatedCompositeFieldContainer[JobName]
    def __init__(self, filter: _Optional[_Union[JobFilter, _Mapping]] = ..., action: _Optional[_Union[JobAction, str]] = ..., note: _Optional[str] = ..., page_token: _Optional[str] = ..., state: _Optional[_Union[JobState, str]] = ..., except_jobs: _Optional[_Iterable[_Union[JobName, _Mapping]]] = ...) -> None: ...

class JobName(_message.Message):
    __slots__ = ("decision_id", "consumer")
    DECISION_ID_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    decision_id: str
    consumer: str
    def __init__(self, decision_id: _Optional[str] = ..., consumer: _Optional[str] = ...) -> None: ...

class ResolveDeadJobsResponse(_message.Message):
    __slots__ = ("resolved", "next_page_token")
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    resolved: int
    next_page_token: str
    def __init__(self, resolved: _Optional[int] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ReviewFilter(_message.Message):
    __slots__ = ("scope", "cause", "consumer", "time", "ids")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    IDS_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    cause: ReviewCause
    consumer: str
    time: _album_service_pb2.TimeRange
    ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., cause: _Optional[_Union[ReviewCause, str]] = ..., consumer: _Optional[str] = ..., time: _Optional[_Union[_album_service_pb2.TimeRange, _Mapping]] = ..., ids: _Optional[_Iterable[str]] = ...) -> None: ...

class FindReviewsRequest(_message.Message):
    __slots__ = ("filter", "resolved", "page_size", "page_token", "newest_first", "by_resolution")
    FILTER_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    NEWEST_FIRST_FIELD_NUMBER: _ClassVar[int]
    BY_RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    filter: ReviewFilter
    resolved: bool
    page_size: int
    page_token: str
    newest_first: bool
    by_resolution: bool
    def __init__(self, filter: _Optional[_Union[ReviewFilter, _Mapping]] = ..., resolved: _Optional[bool] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., newest_first: _Optional[bool] = ..., by_resolution: _Optional[bool] = ...) -> None: ...

class FindReviewsResponse(_message.Message):
    __slots__ = ("reviews", "next_page_token")
    REVIEWS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    reviews: _containers.RepeatedCompositeFieldContainer[Review]
    next_page_token: str
    def __init__(self, reviews: _Optional[_Iterable[_Union[Review, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ResolveReviewsRequest(_message.Message):
    __slots__ = ("filter", "action", "note", "consumer", "page_token", "except_ids")
    FILTER_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    EXCEPT_IDS_FIELD_NUMBER: _ClassVar[int]
    filter: ReviewFilter
    action: ReviewAction
    note: str
    consumer: str
    page_token: str
    except_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, filter: _Optional[_Union[ReviewFilter, _Mapping]] = ..., action: _Optional[_Union[ReviewAction, str]] = ..., note: _Optional[str] = ..., consumer: _Optional[str] = ..., page_token: _Optional[str] = ..., except_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class ResolveReviewsResponse(_message.Message):
    __slots__ = ("resolved", "skipped", "next_page_token")
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    resolved: int
    skipped: _containers.RepeatedCompositeFieldContainer[SkippedReview]
    next_page_token: str
    def __init__(self, resolved: _Optional[int] = ..., skipped: _Optional[_Iterable[_Union[SkippedReview, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class SkippedReview(_message.Message):
    __slots__ = ("id", "cause", "job_is_done", "reason")
    ID_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    JOB_IS_DONE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    id: str
    cause: str
    job_is_done: bool
    reason: str
    def __init__(self, id: _Optional[str] = ..., cause: _Optional[str] = ..., job_is_done: _Optional[bool] = ..., reason: _Optional[str] = ...) -> None: ...

class FindDecisionsRequest(_message.Message):
    __slots__ = ("album_id", "message_id", "page_size", "page_token")
    ALBUM_ID_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    album_id: str
    message_id: str
    page_size: int
    page_token: str
    def __init__(self, album_id: _Optional[str] = ..., message_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class FindDecisionsResponse(_message.Message):
    __slots__ = ("decisions", "next_page_token")
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    decisions: _containers.RepeatedCompositeFieldContainer[DecisionStatus]
    next_page_token: str
    def __init__(self, decisions: _Optional[_Iterable[_Union[DecisionStatus, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DecisionStatus(_message.Message):
    __slots__ = ("decision", "jobs", "why_no_job")
    DECISION_FIELD_NUMBER: _ClassVar[int]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    WHY_NO_JOB_FIELD_NUMBER: _ClassVar[int]
    decision: _album_pb2.Decision
    jobs: _containers.RepeatedCompositeFieldContainer[JobStatus]
    why_no_job: NoJobReason
    def __init__(self, decision: _Optional[_Union[_album_pb2.Decision, _Mapping]] = ..., jobs: _Optional[_Iterable[_Union[JobStatus, _Mapping]]] = ..., why_no_job: _Optional[_Union[NoJobReason, str]] = ...) -> None: ...

class CountDeadJobsRequest(_message.Message):
    __slots__ = ("filter",)
    FILTER_FIELD_NUMBER: _ClassVar[int]
    filter: JobFilter
    def __init__(self, filter: _Optional[_Union[JobFilter, _Mapping]] = ...) -> None: ...

class CountDeadJobsResponse(_message.Message):
    __slots__ = ("counts", "counted_at")
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    COUNTED_AT_FIELD_NUMBER: _ClassVar[int]
    counts: _containers.RepeatedCompositeFieldContainer[JobCount]
    counted_at: _timestamp_pb2.Timestamp
    def __init__(self, counts: _Optional[_Iterable[_Union[JobCount, _Mapping]]] = ..., counted_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class JobCount(_message.Message):
    __slots__ = ("consumer", "consumer_removed", "count")
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_REMOVED_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    consumer: str
    consumer_removed: bool
    count: int
    def __init__(self, consumer: _Optional[str] = ..., consumer_removed: _Optional[bool] = ..., count: _Optional[int] = ...) -> None: ...

class CountReviewsRequest(_message.Message):
    __slots__ = ("filter",)
    FILTER_FIELD_NUMBER: _ClassVar[int]
    filter: ReviewFilter
    def __init__(self, filter: _Optional[_Union[ReviewFilter, _Mapping]] = ...) -> None: ...

class CountReviewsResponse(_message.Message):
    __slots__ = ("counts", "consumers", "counted_at")
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    CONSUMERS_FIELD_NUMBER: _ClassVar[int]
    COUNTED_AT_FIELD_NUMBER: _ClassVar[int]
    counts: _containers.RepeatedCompositeFieldContainer[ReviewCount]
    consumers: _containers.RepeatedScalarFieldContainer[str]
    counted_at: _timestamp_pb2.Timestamp
    def __init__(self, counts: _Optional[_Iterable[_Union[ReviewCount, _Mapping]]] = ..., consumers: _Optional[_Iterable[str]] = ..., counted_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ReviewCount(_message.Message):
    __slots__ = ("cause", "consumer", "count")
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    cause: ReviewCause
    consumer: str
    count: int
    def __init__(self, cause: _Optional[_Union[ReviewCause, str]] = ..., consumer: _Optional[str] = ..., count: _Optional[int] = ...) -> None: ...

class RetryMediaRequest(_message.Message):
    __slots__ = ("message_id",)
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    message_id: str
    def __init__(self, message_id: _Optional[str] = ...) -> None: ...

class RetryMediaResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PauseConversationRequest(_message.Message):
    __slots__ = ("scope", "consumer", "duration")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    consumer: str
    duration: _duration_pb2.Duration
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., consumer: _Optional[str] = ..., duration: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class PauseConversationResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
