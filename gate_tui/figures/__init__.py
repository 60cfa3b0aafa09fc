"""Plots, as marks in the data's own coordinates."""
