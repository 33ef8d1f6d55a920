"""The controls that all views share."""
