"""Exit statuses, and the error that ends a command."""

SUCCESS = 0
FAILURE_FOUND = 1
REFUSED = 2


class Refusal(Exception):
    """Wrong usage, unreadable input, or something that is not available."""
