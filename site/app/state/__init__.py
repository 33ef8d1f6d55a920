"""All that the user has drawn and chosen, and where it is kept."""
