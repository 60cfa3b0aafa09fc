"""A neuron, and how its arithmetic is written down."""
