# Seeded points. Narrow the margin and the perceptron needs more updates.
name: Two clouds
description: Made-up points with a gap between them. a shows the bound on mistakes.
generate:
  shape: clouds  # or noisy, xor, circles, moons
  rows: 60
  margin: 0.25   # from the dividing line to the nearest point
seed: 0
