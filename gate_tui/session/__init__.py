"""One user's run: its actions and its file access, free of any UI."""
