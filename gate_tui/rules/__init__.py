"""Learning rules: pure functions from a neuron and a sample to a record of the working."""
