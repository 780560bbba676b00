"""How much input is taken. Each limit is far above real use, and is checked before the work it bounds."""

from fuzzyexact.errors import InputError

MAX_BYTES = 2**30
MAX_ENTRIES = 250_000_000
MAX_WORKBOOK_CELLS = 20_000_000
MAX_DIGITS = 20_000
MAX_EXPONENT = 10_000
MAX_DECIMALS = 300
MAX_TITLE_ROWS = 100


def check_limit(count: int, limit: int, unit: str, name: str = "it") -> None:
    """Raise an `InputError` that names the limit, if a count is past it."""
    if count > limit:
        raise InputError(f"{name} is larger than the limit of {limit:,} {unit}")


def check_size(rows: int, columns: int, name: str) -> None:
    """Small arguments can ask for a result that would fill the memory."""
    check_limit(rows * columns, MAX_ENTRIES, "entries", f"{name}, {rows:,}×{columns:,},")
