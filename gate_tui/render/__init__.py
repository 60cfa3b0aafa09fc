"""Explanations, tables and plots as lines of styled text, free of any UI library."""
