"""What runs in the browser, beside Pyodide, to check an exercise."""
