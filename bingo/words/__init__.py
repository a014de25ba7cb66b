"""Words: finding them in speech, and the files and games that are made of them."""
