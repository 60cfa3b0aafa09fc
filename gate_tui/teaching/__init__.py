"""Students do the arithmetic: practice, worksheets and marking."""
