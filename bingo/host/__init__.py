"""Hosting a session from one machine. Needs the `host` extra. See docs/protocol.md."""
