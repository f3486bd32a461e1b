"""A gRPC channel whose calls all carry a bearer token."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import TypeVar, cast
from urllib.parse import urlsplit

import grpc
from grpc import aio

from albumd._workspace import WORKSPACE

Request = TypeVar("Request")
Call = TypeVar("Call")

_OPTIONS = [
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 2000),
    # Without pings, every retry would go down a connection that has died without a reset.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 5000),
    ("grpc.http2.ping_timeout_ms", 5000),
    ("grpc.http2.max_pings_without_data", 0),
]


class _Bearer:
    """Adds the metadata to each call, and puts the address's path before the call's own."""

    def __init__(self, token: str, workspace: str, path: str) -> None:
        self._workspace = workspace
        self._header = ("authorization", f"Bearer {token}")
        self._path = path.rstrip("/").encode()

    def _added_to(self, details: aio.ClientCallDetails) -> aio.ClientCallDetails:
        metadata = aio.Metadata(*(details.metadata or ()), self._header)
        if self._workspace and not metadata.get_all(WORKSPACE):
            metadata.add(WORKSPACE, self._workspace)
        # gRPC gives the method as bytes, though its types say that it is text.
        method = cast(str, self._path + cast(bytes, details.method))
        return aio.ClientCallDetails(
            method, details.timeout, metadata, details.credentials, details.wait_for_ready
        )


# A channel uses each interceptor for one shape of call only.
class _UnaryBearer(_Bearer, aio.UnaryUnaryClientInterceptor):
    async def intercept_unary_unary(
        self,
        continuation: Callable[[aio.ClientCallDetails, Request], Awaitable[Call]],
        client_call_details: aio.ClientCallDetails,
        request: Request,
    ) -> Call:
        return await continuation(self._added_to(client_call_details), request)


class _StreamBearer(_Bearer, aio.UnaryStreamClientInterceptor):
    async def intercept_unary_stream(
        self,
        continuation: Callable[[aio.ClientCallDetails, Request], Awaitable[Call]],
        client_call_details: aio.ClientCallDetails,
        request: Request,
    ) -> Call:
        return await continuation(self._added_to(client_call_details), request)


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def open_channel(address: str, token: str, workspace: str, ca: bytes | None) -> aio.Channel:
    address, token, workspace = address.strip(), token.strip(), workspace.strip()
    if not (token and token.isascii() and token.isprintable()):
        raise ValueError("the token is empty, or is not visible ASCII")
    if not (workspace.isascii() and workspace.isprintable()):
        raise ValueError("the workspace is not visible ASCII")
    url = urlsplit(address if "://" in address else f"http://{address}")
    if url.scheme not in ("http", "https") or not url.hostname:
        raise ValueError("the address must be host:port, http://host:port or https://host:port")
    if "@" in url.netloc or url.query or url.fragment:
        raise ValueError("the address may have a path, but no user, query or fragment")
    if ca is not None and url.scheme != "https":
        raise ValueError("ca needs an address that begins with https://")

    bearers: list[aio.ClientInterceptor] = [
        _UnaryBearer(token, workspace, url.path),
        _StreamBearer(token, workspace, url.path),
    ]
    # gRPC would send even these calls to `https_proxy`, which would connect to its own machine.
    options = [*_OPTIONS, ("grpc.enable_http_proxy", int(not _is_this_machine(url.hostname)))]
    if url.scheme == "https":
        credentials = grpc.ssl_channel_credentials(ca)
        return aio.secure_channel(url.netloc, credentials, options, interceptors=bearers)
    target = url.netloc if url.port else f"{url.netloc}:80"
    return aio.insecure_channel(target, options, interceptors=bearers)
