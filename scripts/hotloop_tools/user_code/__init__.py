"""A user's own kernel: its prototype, the code that calls it, and how far its answer may be off."""
