"""A classroom over SSH: each student has the app, and nothing else."""
