"""The screens that open over the run."""
