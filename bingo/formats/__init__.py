"""A reader or a writer for each kind of file."""
