"""Judge classifiers: one table of counts at every threshold, and its views."""
