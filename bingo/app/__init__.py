"""`bingo app`: a page that does what the commands do. Needs the `app` extra."""
