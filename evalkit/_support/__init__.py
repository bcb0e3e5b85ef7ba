"""What the counts rest on: checks, findings, formats, language, and arithmetic on plain arrays.

Nothing here imports from the rest of the package.
"""
