"""A form for your own data: choose a file, its columns and your goal, and read the report.

`answers` holds what the user has said, `screen` turns that into fields for the browser to draw,
and `view` joins both to the report. `upload` receives a file.
"""

from evalkit.app.form.view import Workbench, workbench

__all__ = ["Workbench", "workbench"]
