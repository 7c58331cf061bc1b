"""Small pieces of English that reports and pictures share."""


def several(count: int, noun: str) -> str:
    """`1 point`, or `2,500 points`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
