"""The one table reader, for files, pasted tables, rosters and handed-in sheets."""
