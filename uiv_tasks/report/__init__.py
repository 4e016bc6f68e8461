"""Pure renderers of a report and of the summary. The caller writes the files."""
