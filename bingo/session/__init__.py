"""A session as a service with no socket in it. The command line and the pages both call it."""
