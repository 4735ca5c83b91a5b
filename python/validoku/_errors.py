"""What the library's errors become."""

from __future__ import annotations


class ValidokuError(ValueError):
    """Input that cannot be read, or an option that cannot be used.

    `code` is a stable name for the cause, and `option` that of the option which the message advises.
    """

    def __init__(self, message: str, code: str | None = "bad_input", option: str | None = None) -> None:
        super().__init__(message)
        self.code, self.option = code, option


def in_file(error: OSError | ValueError, path: str) -> Exception:
    if isinstance(error, OSError):
        return OSError(error.errno, error.strerror, path)
    facts = (error.code, error.option) if isinstance(error, ValidokuError) else ()
    return ValidokuError(f"{path}: {error}", *facts)
