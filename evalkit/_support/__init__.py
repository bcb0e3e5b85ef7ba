"""Input checks, findings, number formats and language. None of it is about classifiers."""
