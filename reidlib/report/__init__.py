"""The report that goes on file: one self-contained HTML page, and its figures as JSON and CSV."""
