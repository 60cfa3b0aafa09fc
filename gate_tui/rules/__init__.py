"""Learning rules, one module each. Start at `perceptron.py`."""
