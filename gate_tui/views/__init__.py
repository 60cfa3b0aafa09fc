"""The panels of the app and of line mode, as lines of text."""
