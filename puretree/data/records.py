"""What frozen records share."""

from typing import Any

from attrs import fields


class Record:
    """A frozen attrs class whose copies and pickles are made through its constructor.

    So a copy's arrays are locked as the original's were, and nothing cached is stored.
    """

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        cls: Any = type(self)
        stored = (f for f in fields(cls) if f.init and f.metadata.get("is_stored", True))
        return cls, tuple(getattr(self, field.name) for field in stored)
