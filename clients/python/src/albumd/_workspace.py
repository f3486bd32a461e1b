"""Naming a call's workspace, which a token that is for all workspaces must do."""

from functools import partial
from typing import TypeVar, cast

Stub = TypeVar("Stub")

WORKSPACE = "albumd-workspace"


def in_workspace(stub: Stub, workspace: str) -> Stub:
    """The same stub, whose calls all name the workspace."""
    return cast(Stub, _InWorkspace(stub, workspace))


class _InWorkspace:
    def __init__(self, stub: object, workspace: str) -> None:
        self._stub = stub
        self._metadata = ((WORKSPACE, workspace),)

    def __getattr__(self, call: str) -> object:
        return partial(getattr(self._stub, call), metadata=self._metadata)
