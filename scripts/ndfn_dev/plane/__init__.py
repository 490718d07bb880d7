"""The checks of functions that have a complex argument or result."""
