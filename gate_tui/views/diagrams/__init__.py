"""Neurons and their wires, drawn from left to right."""
