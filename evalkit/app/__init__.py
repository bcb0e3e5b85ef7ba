"""Your own data: the file reader, the report, the form and the command."""
