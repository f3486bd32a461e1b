import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Author(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    AUTHOR_UNSPECIFIED: _ClassVar[Author]
    AUTHOR_CUSTOMER: _ClassVar[Author]
    AUTHOR_BOT: _ClassVar[Author]
    AUTHOR_STAFF: _ClassVar[Author]

class ReceiptState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RECEIPT_STATE_UNSPECIFIED: _ClassVar[ReceiptState]
    RECEIPT_STATE_ACCEPTED: _ClassVar[ReceiptState]
    RECEIPT_STATE_DELIVERED: _ClassVar[ReceiptState]
    RECEIPT_STATE_READ: _ClassVar[ReceiptState]
    RECEIPT_STATE_FAILED: _ClassVar[ReceiptState]

class Origin(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ORIGIN_UNSPECIFIED: _ClassVar[Origin]
    ORIGIN_INBOUND: _ClassVar[Origin]
    ORIGIN_OUTBOUND: _ClassVar[Origin]
    ORIGIN_HISTORY: _ClassVar[Origin]

class MediaState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MEDIA_STATE_UNSPECIFIED: _ClassVar[MediaState]
    MEDIA_STATE_PENDING: _ClassVar[MediaState]
    MEDIA_STATE_READY: _ClassVar[MediaState]
    MEDIA_STATE_FAILED: _ClassVar[MediaState]
    MEDIA_STATE_UNAVAILABLE: _ClassVar[MediaState]

class AlbumState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ALBUM_STATE_UNSPECIFIED: _ClassVar[AlbumState]
    ALBUM_STATE_COLLECTING: _ClassVar[AlbumState]
    ALBUM_STATE_EXPECTED_COUNT_REACHED: _ClassVar[AlbumState]
    ALBUM_STATE_PROVISIONAL: _ClassVar[AlbumState]

class Flag(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FLAG_UNSPECIFIED: _ClassVar[Flag]
    FLAG_TOTAL_CONFLICT: _ClassVar[Flag]
    FLAG_INDEX_COLLISION: _ClassVar[Flag]
    FLAG_TOTAL_EXCEEDED: _ClassVar[Flag]

class DecisionKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DECISION_KIND_UNSPECIFIED: _ClassVar[DecisionKind]
    DECISION_KIND_INITIAL: _ClassVar[DecisionKind]
    DECISION_KIND_STANDALONE: _ClassVar[DecisionKind]
    DECISION_KIND_REFRESH: _ClassVar[DecisionKind]
    DECISION_KIND_SUPPLEMENT: _ClassVar[DecisionKind]
    DECISION_KIND_REVIEW: _ClassVar[DecisionKind]

class DecisionReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DECISION_REASON_UNSPECIFIED: _ClassVar[DecisionReason]
    DECISION_REASON_EXPECTED_COUNT: _ClassVar[DecisionReason]
    DECISION_REASON_QUIET_PERIOD: _ClassVar[DecisionReason]
    DECISION_REASON_MISSING_WAIT: _ClassVar[DecisionReason]
    DECISION_REASON_MAX_WAIT: _ClassVar[DecisionReason]
    DECISION_REASON_NO_ALBUM: _ClassVar[DecisionReason]
AUTHOR_UNSPECIFIED: Author
AUTHOR_CUSTOMER: Author
AUTHOR_BOT: Author
AUTHOR_STAFF: Author
RECEIPT_STATE_UNSPECIFIED: ReceiptState
RECEIPT_STATE_ACCEPTED: ReceiptState
RECEIPT_STATE_DELIVERED: ReceiptState
RECEIPT_STATE_READ: ReceiptState
RECEIPT_STATE_FAILED: ReceiptState
ORIGIN_UNSPECIFIED: Origin
ORIGIN_INBOUND: Origin
ORIGIN_OUTBOUND: Origin
ORIGIN_HISTORY: Origin
MEDIA_STATE_UNSPECIFIED: MediaState
MEDIA_STATE_PENDING: MediaState
MEDIA_STATE_READY: MediaState
MEDIA_STATE_FAILED: MediaState
MEDIA_STATE_UNAVAILABLE: MediaState
ALBUM_STATE_UNSPECIFIED: AlbumState
ALBUM_STATE_COLLECTING: AlbumState
ALBUM_STATE_EXPECTED_COUNT_REACHED: AlbumState
ALBUM_STATE_PROVISIONAL: AlbumState
FLAG_UNSPECIFIED: Flag
FLAG_TOTAL_CONFLICT: Flag
FLAG_INDEX_COLLISION: Flag
FLAG_TOTAL_EXCEEDED: Flag
DECISION_KIND_UNSPECIFIED: DecisionKind
DECISION_KIND_INITIAL: DecisionKind
DECISION_KIND_STANDALONE: DecisionKind
DECISION_KIND_REFRESH: DecisionKind
DECISION_KIND_SUPPLEMENT: DecisionKind
DECISION_KIND_REVIEW: DecisionKind
DECISION_REASON_UNSPECIFIED: DecisionReason
DECISION_REASON_EXPECTED_COUNT: DecisionReason
DECISION_REASON_QUIET_PERIOD: DecisionReason
DECISION_REASON_MISSING_WAIT: DecisionReason
DECISION_REASON_MAX_WAIT: DecisionReason
DECISION_REASON_NO_ALBUM: DecisionReason

class Scope(_message.Message):
    __slots__ = ("provider", "account_id", "conversation_id")
    PROVIDER_FIELD_NUMBER: _ClassVar[int]
    ACCOUNT_ID_FIELD_NUMBER: _ClassVar[int]
    CONVERSATION_ID_FIELD_NUMBER: _ClassVar[int]
    provider: str
    account_id: str
    conversation_id: str
    def __init__(self, provider: _Optional[str] = ..., account_id: _Optional[str] = ..., conversation_id: _Optional[str] = ...) -> None: ...

class Message(_message.Message):
    __slots__ = ("id", "scope", "provider_message_id", "album_id", "album_index", "album_total", "text", "attachments", "sender_id", "sender_name", "origin", "sent_at", "received_at", "edited_at", "deleted", "provider_json", "provider_event_type", "conversation_name", "conversation_type", "version", "sort_time", "thread_id", "reply_to_provider_message_id", "kind", "sender_aliases", "source", "author", "choice", "location", "contacts", "receipt", "arrival")
    ID_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    ALBUM_ID_FIELD_NUMBER: _ClassVar[int]
    ALBUM_INDEX_FIELD_NUMBER: _ClassVar[int]
    ALBUM_TOTAL_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ATTACHMENTS_FIELD_NUMBER: _ClassVar[int]
    SENDER_ID_FIELD_NUMBER: _ClassVar[int]
    SENDER_NAME_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    SENT_AT_FIELD_NUMBER: _ClassVar[int]
    RECEIVED_AT_FIELD_NUMBER: _ClassVar[int]
    EDITED_AT_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_JSON_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_EVENT_TYPE_FIELD_NUMBER: _ClassVar[int]
    CONVERSATION_NAME_FIELD_NUMBER: _ClassVar[int]
    CONVERSATION_TYPE_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SORT_TIME_FIELD_NUMBER: _ClassVar[int]
    THREAD_ID_FIELD_NUMBER: _ClassVar[int]
    REPLY_TO_PROVIDER_MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SENDER_ALIASES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    LOCATION_FIELD_NUMBER: _ClassVar[int]
    CONTACTS_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    ARRIVAL_FIELD_NUMBER: _ClassVar[int]
    id: str
    scope: Scope
    provider_message_id: str
    album_id: str
    album_index: int
    album_total: int
    text: str
    attachments: _containers.RepeatedCompositeFieldContainer[Attachment]
    sender_id: str
    sender_name: str
    origin: Origin
    sent_at: _timestamp_pb2.Timestamp
    received_at: _timestamp_pb2.Timestamp
    edited_at: _timestamp_pb2.Timestamp
    deleted: bool
    provider_json: str
    provider_event_type: str
    conversation_name: str
    conversation_type: str
    version: int
    sort_time: _timestamp_pb2.Timestamp
    thread_id: str
    reply_to_provider_message_id: str
    kind: str
    sender_aliases: _containers.RepeatedScalarFieldContainer[str]
    source: str
    author: Author
    choice: Choice
    location: Location
    contacts: _containers.RepeatedCompositeFieldContainer[Contact]
    receipt: Receipt
    arrival: int
    def __init__(self, id: _Optional[str] = ..., scope: _Optional[_Union[Scope, _Mapping]] = ..., provider_message_id: _Optional[str] = ..., album_id: _Optional[str] = ..., album_index: _Optional[int] = ..., album_total: _Optional[int] = ..., text: _Optional[str] = ..., attachments: _Optional[_Iterable[_Union[Attachment, _Mapping]]] = ..., sender_id: _Optional[str] = ..., sender_name: _Optional[str] = ..., origin: _Optional[_Union[Origin, str]] = ..., sent_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., received_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., edited_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., deleted: _Optional[bool] = ..., provider_json: _Optional[str] = ..., provider_event_type: _Optional[str] = ..., conversation_name: _Optional[str] = ..., conversation_type: _Optional[str] = ..., version: _Optional[int] = ..., sort_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., thread_id: _Optional[str] = ..., reply_to_provider_message_id: _Optional[str] = ..., kind: _Optional[str] = ..., sender_aliases: _Optional[_Iterable[str]] = ..., source: _Optional[str] = ..., author: _Optional[_Union[Author, str]] = ..., choice: _Optional[_Union[Choice, _Mapping]] = ..., location: _Optional[_Union[Location, _Mapping]] = ..., contacts: _Optional[_Iterable[_Union[Contact, _Mapping]]] = ..., receipt: _Optional[_Union[Receipt, _Mapping]] = ..., arrival: _Optional[int] = ...) -> None: ...

class Choice(_message.Message):
    __slots__ = ("id", "title")
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ...) -> None: ...

class Location(_message.Message):
    __slots__ = ("latitude", "longitude", "name", "address")
    LATITUDE_FIELD_NUMBER: _ClassVar[int]
    LONGITUDE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    latitude: float
    longitude: float
    name: str
    address: str
    def __init__(self, latitude: _Optional[float] = ..., longitude: _Optional[float] = ..., name: _Optional[str] = ..., address: _Optional[str] = ...) -> None: ...

class Contact(_message.Message):
    __slots__ = ("name", "phone_numbers")
    NAME_FIELD_NUMBER: _ClassVar[int]
    PHONE_NUMBERS_FIELD_NUMBER: _ClassVar[int]
    name: str
    phone_numbers: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., phone_numbers: _Optional[_Iterable[str]] = ...) -> None: ...

class Receipt(_message.Message):
    __slots__ = ("state", "cause")
    STATE_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    state: ReceiptState
    cause: str
    def __init__(self, state: _Optional[_Union[ReceiptState, str]] = ..., cause: _Optional[str] = ...) -> None: ...

class Attachment(_message.Message):
    __slots__ = ("id", "kind", "mime_type", "file_name", "state", "reason", "size", "sha256", "url", "url_expires_at", "width", "height", "thumbnail_url", "refused_key")
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MIME_TYPE_FIELD_NUMBER: _ClassVar[int]
    FILE_NAME_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    SHA256_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    URL_EXPIRES_AT_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    THUMBNAIL_URL_FIELD_NUMBER: _ClassVar[int]
    REFUSED_KEY_FIELD_NUMBER: _ClassVar[int]
    id: str
    kind: str
    mime_type: str
    file_name: str
    state: MediaState
    reason: str
    size: int
    sha256: str
    url: str
    url_expires_at: _timestamp_pb2.Timestamp
    width: int
    height: int
    thumbnail_url: str
    refused_key: str
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[str] = ..., mime_type: _Optional[str] = ..., file_name: _Optional[str] = ..., state: _Optional[_Union[MediaState, str]] = ..., reason: _Optional[str] = ..., size: _Optional[int] = ..., sha256: _Optional[str] = ..., url: _Optional[str] = ..., url_expires_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., thumbnail_url: _Optional[str] = ..., refused_key: _Optional[str] = ...) -> None: ...

class Album(_message.Message):
    __slots__ = ("id", "scope", "provider_album_id", "version", "state", "flags", "message_count", "expected_total", "messages", "media", "created_at", "updated_at")
    ID_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_ALBUM_ID_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_COUNT_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_TOTAL_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    MEDIA_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    id: str
    scope: Scope
    provider_album_id: str
    version: int
    state: AlbumState
    flags: _containers.RepeatedScalarFieldContainer[Flag]
    message_count: int
    expected_total: int
    messages: _containers.RepeatedCompositeFieldContainer[Message]
    media: MediaCounts
    created_at: _timestamp_pb2.Timestamp
    updated_at: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., scope: _Optional[_Union[Scope, _Mapping]] = ..., provider_album_id: _Optional[str] = ..., version: _Optional[int] = ..., state: _Optional[_Union[AlbumState, str]] = ..., flags: _Optional[_Iterable[_Union[Flag, str]]] = ..., message_count: _Optional[int] = ..., expected_total: _Optional[int] = ..., messages: _Optional[_Iterable[_Union[Message, _Mapping]]] = ..., media: _Optional[_Union[MediaCounts, _Mapping]] = ..., created_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., updated_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class MediaCounts(_message.Message):
    __slots__ = ("pending", "ready", "failed", "unavailable")
    PENDING_FIELD_NUMBER: _ClassVar[int]
    READY_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    UNAVAILABLE_FIELD_NUMBER: _ClassVar[int]
    pending: int
    ready: int
    failed: int
    unavailable: int
    def __init__(self, pending: _Optional[int] = ..., ready: _Optional[int] = ..., failed: _Optional[int] = ..., unavailable: _Optional[int] = ...) -> None: ...

class Decision(_message.Message):
    __slots__ = ("id", "album_id", "kind", "reason", "message_ids", "flags", "origin", "decided_at")
    ID_FIELD_NUMBER: _ClassVar[int]
    ALBUM_ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_IDS_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    DECIDED_AT_FIELD_NUMBER: _ClassVar[int]
    id: str
    album_id: str
    kind: DecisionKind
    reason: DecisionReason
    message_ids: _containers.RepeatedScalarFieldContainer[str]
    flags: _containers.RepeatedScalarFieldContainer[Flag]
    origin: Origin
    decided_at: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., album_id: _Optional[str] = ..., kind: _Optional[_Union[DecisionKind, str]] = ..., reason: _Optional[_Union[DecisionReason, str]] = ..., message_ids: _Optional[_Iterable[str]] = ..., flags: _Optional[_Iterable[_Union[Flag, str]]] = ..., origin: _Optional[_Union[Origin, str]] = ..., decided_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...
