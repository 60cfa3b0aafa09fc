"""What a neuron can learn, with proof, and why a run ended badly."""
