"""What our own pages are told and may ask. Unlike protocol 1, it may change with them."""
