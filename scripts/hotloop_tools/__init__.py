"""The commands of hotloop that are written in Python."""
