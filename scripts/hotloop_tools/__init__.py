"""Tools that work on the output of the hotloop program."""
