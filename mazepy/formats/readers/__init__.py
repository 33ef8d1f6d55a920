"""One strict reader for each format. A reader gives a table of symbols, and guesses nothing."""
