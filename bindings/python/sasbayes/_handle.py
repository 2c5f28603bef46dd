"""What all objects that own a handle have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._library import Pointer

if TYPE_CHECKING:
    from typing_extensions import Self


class Handle:
    """Its memory is freed with the object, or earlier by `close` or a `with` block."""

    _owned: Pointer | None = None

    @classmethod
    def _adopt(cls, pointer: Pointer) -> Self:
        adopter = cls.__new__(cls)
        adopter._owned = pointer
        return adopter

    @property
    def _pointer(self) -> Pointer:
        if (pointer := self._owned) is None:
            raise ValueError(f"this {type(self).__name__} is closed")
        return pointer

    def close(self) -> None:
        """Any later use raises ValueError. Calls under way in other threads finish first."""
        self._owned = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"cannot pickle a {type(self).__name__}")


def pointer_of(value: object, kind: type[Handle]) -> Pointer:
    """C cannot tell one kind of handle from another, so each from a user passes through here."""
    if not isinstance(value, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(value).__name__}")
    return value._pointer
