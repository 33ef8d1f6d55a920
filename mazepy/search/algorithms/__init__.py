"""The built-in searches. Each is a function of a `Grid` and `Options` that returns `Found`."""
