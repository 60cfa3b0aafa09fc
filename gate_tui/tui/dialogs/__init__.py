"""Dialogs. Each takes keys at once, so that keys typed ahead on a slow link land where they should."""
