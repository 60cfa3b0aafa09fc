"""Steps, runs and proofs put into words."""
