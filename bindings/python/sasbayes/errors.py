"""The library's failures as exceptions. Each carries the library's own message."""


class Error(Exception):
    """Base of every failure that the library reports."""


class ArgumentError(Error, ValueError):
    """An argument is out of range."""


class DataError(Error, ValueError):
    """A curve, or a file's content, cannot be used."""


class ModelError(Error, ValueError):
    """An expression or a user's shape is invalid."""


class PriorError(Error, ValueError):
    """A prior is impossible, or names no parameter."""


class TooLargeError(Error, ValueError):
    """An input is past a stated limit."""


class OutOfMemoryError(Error, MemoryError):
    """The library could not allocate."""


class CallbackError(Error, RuntimeError):
    """A user's shape returned what cannot be an intensity."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class ReadingWarning(UserWarning):
    """Something to know about how a file was read, such as rows that were dropped."""


BY_STATUS: dict[int, type[Error]] = {
    -1: ArgumentError,
    -2: DataError,
    -3: ModelError,
    -4: PriorError,
    -5: TooLargeError,
    -6: OutOfMemoryError,
    -7: CallbackError,
    -8: FileError,
}
