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

class GetAlbumRequest(_message.Message):
    __slots__ = ("id", "provider_album", "provider_message", "skip_decisions")
    ID_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_ALBUM_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    SKIP_DECISIONS_FIELD_NUMBER: _ClassVar[int]
    id: str
    provider_album: ScopedId
    provider_message: ScopedId
    skip_decisions: int
    def __init__(self, id: _Optional[str] = ..., provider_album: _Optional[_Union[ScopedId, _Mapping]] = ..., provider_message: _Optional[_Union[ScopedId, _Mapping]] = ..., skip_decisions: _Optional[int] = ...) -> None: ...

class ScopedId(_message.Message):
    __slots__ = ("scope", "id")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    id: str
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., id: _Optional[str] = ...) -> None: ...

class GetAlbumResponse(_message.Message):
    __slots__ = ("album", "decisions", "cursor", "more_decisions")
    ALBUM_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    MORE_DECISIONS_FIELD_NUMBER: _ClassVar[int]
    album: _album_pb2.Album
    decisions: _containers.RepeatedCompositeFieldContainer[_album_pb2.Decision]
    cursor: str
    more_decisions: bool
    def __init__(self, album: _Optional[_Union[_album_pb2.Album, _Mapping]] = ..., decisions: _Optional[_Iterable[_Union[_album_pb2.Decision, _Mapping]]] = ..., cursor: _Optional[str] = ..., more_decisions: _Optional[bool] = ...) -> None: ...

class GetMessageRequest(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    def __init__(self, id: _Optional[str] = ...) -> None: ...

class GetMessageResponse(_message.Message):
    __slots__ = ("message",)
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    message: _album_pb2.Message
    def __init__(self, message: _Optional[_Union[_album_pb2.Message, _Mapping]] = ...) -> None: ...

class FindMessageRequest(_message.Message):
    __slots__ = ("provider_message",)
    PROVIDER_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    provider_message: ScopedId
    def __init__(self, provider_message: _Optional[_Union[ScopedId, _Mapping]] = ...) -> None: ...

class FindMessageResponse(_message.Message):
    __slots__ = ("message",)
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    message: _album_pb2.Message
    def __init__(self, message: _Optional[_Union[_album_pb2.Message, _Mapping]] = ...) -> None: ...

class ListAlbumsRequest(_message.Message):
    __slots__ = ("scope", "page_size", "page_token", "state", "only_flagged", "sender_id", "time", "media_state")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    ONLY_FLAGGED_FIELD_NUMBER: _ClassVar[int]
    SENDER_ID_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    MEDIA_STATE_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    page_size: int
    page_token: str
    state: _album_pb2.AlbumState
    only_flagged: bool
    sender_id: str
    time: TimeRange
    media_state: _album_pb2.MediaState
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., state: _Optional[_Union[_album_pb2.AlbumState, str]] = ..., only_flagged: _Optional[bool] = ..., sender_id: _Optional[str] = ..., time: _Optional[_Union[TimeRange, _Mapping]] = ..., media_state: _Optional[_Union[_album_pb2.MediaState, str]] = ...) -> None: ...

class ListAlbumsResponse(_message.Message):
    __slots__ = ("albums", "next_page_token", "cursor")
    ALBUMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    albums: _containers.RepeatedCompositeFieldContainer[_album_pb2.Album]
    next_page_token: str
    cursor: str
    def __init__(self, albums: _Optional[_Iterable[_Union[_album_pb2.Album, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., cursor: _Optional[str] = ...) -> None: ...

class ListMessagesRequest(_message.Message):
    __slots__ = ("scope", "page_size", "page_token", "album_id", "only_standalone", "sender_id", "time", "media_state", "thread_id")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ALBUM_ID_FIELD_NUMBER: _ClassVar[int]
    ONLY_STANDALONE_FIELD_NUMBER: _ClassVar[int]
    SENDER_ID_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    MEDIA_STATE_FIELD_NUMBER: _ClassVar[int]
    THREAD_ID_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    page_size: int
    page_token: str
    album_id: str
    only_standalone: bool
    sender_id: str
    time: TimeRange
    media_state: _album_pb2.MediaState
    thread_id: str
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., album_id: _Optional[str] = ..., only_standalone: _Optional[bool] = ..., sender_id: _Optional[str] = ..., time: _Optional[_Union[TimeRange, _Mapping]] = ..., media_state: _Optional[_Union[_album_pb2.MediaState, str]] = ..., thread_id: _Optional[str] = ...) -> None: ...

class TimeRange(_message.Message):
    __slots__ = ("since", "until")
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    since: _timestamp_pb2.Timestamp
    until: _timestamp_pb2.Timestamp
    def __init__(self, since: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., until: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ListMessagesResponse(_message.Message):
    __slots__ = ("messages", "next_page_token", "cursor")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    messages: _containers.RepeatedCompositeFieldContainer[_album_pb2.Message]
    next_page_token: str
    cursor: str
    def __init__(self, messages: _Optional[_Iterable[_Union[_album_pb2.Message, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., cursor: _Optional[str] = ...) -> None: ...

class WatchRequest(_message.Message):
    __slots__ = ("scope", "cursor", "album_id")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    ALBUM_ID_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    cursor: str
    album_id: str
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., cursor: _Optional[str] = ..., album_id: _Optional[str] = ...) -> None: ...

class WatchResponse(_message.Message):
    __slots__ = ("changes", "cursor")
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    changes: _containers.RepeatedCompositeFieldContainer[Change]
    cursor: str
    def __init__(self, changes: _Optional[_Iterable[_Union[Change, _Mapping]]] = ..., cursor: _Optional[str] = ...) -> None: ...

class Change(_message.Message):
    __slots__ = ("album", "message", "removal", "decision")
    ALBUM_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    REMOVAL_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    album: _album_pb2.Album
    message: _album_pb2.Message
    removal: Removal
    decision: _album_pb2.Decision
    def __init__(self, album: _Optional[_Union[_album_pb2.Album, _Mapping]] = ..., message: _Optional[_Union[_album_pb2.Message, _Mapping]] = ..., removal: _Optional[_Union[Removal, _Mapping]] = ..., decision: _Optional[_Union[_album_pb2.Decision, _Mapping]] = ...) -> None: ...

class Removal(_message.Message):
    __slots__ = ("album_id", "message_id", "conversation")
    ALBUM_ID_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    CONVERSATION_FIELD_NUMBER: _ClassVar[int]
    album_id: str
    message_id: str
    conversation: _album_pb2.Scope
    def __init__(self, album_id: _Optional[str] = ..., message_id: _Optional[str] = ..., conversation: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ...) -> None: ...

class ReadMediaRequest(_message.Message):
    __slots__ = ("attachment_id",)
    ATTACHMENT_ID_FIELD_NUMBER: _ClassVar[int]
    attachment_id: str
    def __init__(self, attachment_id: _Optional[str] = ...) -> None: ...

class ReadMediaResponse(_message.Message):
    __slots__ = ("chunk",)
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    chunk: bytes
    def __init__(self, chunk: _Optional[bytes] = ...) -> None: ...

class ListConversationsRequest(_message.Message):
    __slots__ = ("scope", "page_size", "page_token")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    page_size: int
    page_token: str
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListConversationsResponse(_message.Message):
    __slots__ = ("conversations", "next_page_token", "cursor")
    CONVERSATIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    conversations: _containers.RepeatedCompositeFieldContainer[Conversation]
    next_page_token: str
    cursor: str
    def __init__(self, conversations: _Optional[_Iterable[_Union[Conversation, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., cursor: _Optional[str] = ...) -> None: ...

class Conversation(_message.Message):
    __slots__ = ("scope", "latest_message", "message_count", "name", "other_ids", "paused_until")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    LATEST_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_COUNT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OTHER_IDS_FIELD_NUMBER: _ClassVar[int]
    PAUSED_UNTIL_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    latest_message: _album_pb2.Message
    message_count: int
    name: str
    other_ids: _containers.RepeatedScalarFieldContainer[str]
    paused_until: _timestamp_pb2.Timestamp
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., latest_message: _Optional[_Union[_album_pb2.Message, _Mapping]] = ..., message_count: _Optional[int] = ..., name: _Optional[str] = ..., other_ids: _Optional[_Iterable[str]] = ..., paused_until: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class SearchRequest(_message.Message):
    __slots__ = ("query", "scope")
    QUERY_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    query: str
    scope: _album_pb2.Scope
    def __init__(self, query: _Optional[str] = ..., scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ...) -> None: ...

class SearchResponse(_message.Message):
    __slots__ = ("conversations", "messages", "albums", "has_more")
    CONVERSATIONS_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    ALBUMS_FIELD_NUMBER: _ClassVar[int]
    HAS_MORE_FIELD_NUMBER: _ClassVar[int]
    conversations: _containers.RepeatedCompositeFieldContainer[Conversation]
    messages: _containers.RepeatedCompositeFieldContainer[_album_pb2.Message]
    albums: _containers.RepeatedCompositeFieldContainer[_album_pb2.Album]
    has_more: bool
    def __init__(self, conversations: _Optional[_Iterable[_Union[Conversation, _Mapping]]] = ..., messages: _Optional[_Iterable[_Union[_album_pb2.Message, _Mapping]]] = ..., albums: _Optional[_Iterable[_Union[_album_pb2.Album, _Mapping]]] = ..., has_more: _Optional[bool] = ...) -> None: ...

class CreateTokenRequest(_message.Message):
    __slots__ = ("lifetime", "scope", "work_queues")
    LIFETIME_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    WORK_QUEUES_FIELD_NUMBER: _ClassVar[int]
    lifetime: _duration_pb2.Duration
    scope: _album_pb2.Scope
    work_queues: bool
    def __init__(self, lifetime: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., work_queues: _Optional[bool] = ...) -> None: ...

class CreateTokenResponse(_message.Message):
    __slots__ = ("token", "expires_at")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_AT_FIELD_NUMBER: _ClassVar[int]
    token: str
    expires_at: _timestamp_pb2.Timestamp
    def __init__(self, token: _Optional[str] = ..., expires_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class GetAccessRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetAccessResponse(_message.Message):
    __slots__ = ("scope", "work_queues", "expires_at")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    WORK_QUEUES_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_AT_FIELD_NUMBER: _ClassVar[int]
    scope: _album_pb2.Scope
    work_queues: bool
    expires_at: _timestamp_pb2.Timestamp
    def __init__(self, scope: _Optional[_Union[_album_pb2.Scope, _Mapping]] = ..., work_queues: _Optional[bool] = ..., expires_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...
