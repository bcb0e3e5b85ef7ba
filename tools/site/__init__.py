"""The course as static pages, with its slides and worksheet."""
