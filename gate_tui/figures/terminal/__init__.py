"""Draws a figure in a terminal's cells."""
