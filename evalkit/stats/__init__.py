"""The maths. Nothing here draws, prints or reads a file."""
