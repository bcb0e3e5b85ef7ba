"""What runs in the browser, in Pyodide. It has NumPy and evalkit's source, and no other library."""
