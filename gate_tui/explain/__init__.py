"""Recorded steps put into words and formulas."""
