"""What the parent and the child say to each other."""

from __future__ import annotations

import pickle
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from theorems.oracle.foreign.target import Target
from theorems.oracle.subject import Caps

MARK = b"everyflip:"
"""Begins a message. The interpreter's start-up files may have printed before the child runs."""

ALOUD = "aloud"
"""The file that holds the one request, and then the reply, when the streams are the user's."""


@dataclass(frozen=True)
class Job:
    target: Target
    adapt: tuple[str, str]
    """The module and the name of the adapter."""
    options: Mapping[str, str]
    caps: Caps
    fatal: Mapping[str, str]
    """The top-level statements that ended an earlier child, and how."""
    probes: bool = True
    """Whether the adapter may try the code out. Not if that ended an earlier child."""


def encode(message: object) -> bytes:
    return MARK + b2a_base64(pickle.dumps(message, protocol=5), newline=False)


def decode(line: bytes) -> Any:
    return pickle.loads(a2b_base64(line.partition(MARK)[2]))
