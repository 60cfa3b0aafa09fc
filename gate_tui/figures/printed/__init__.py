"""The back end for files: draws a Figure through matplotlib. Start at `draw.py`."""
