# Fausett, Fundamentals of Neural Networks, example 2.11. Ends at w = (2, 3), b = -4.
name: AND with a dead band
description: The neuron is undecided, and so wrong, while z is within 0.2 of 0. The bias is still learned.
table:
  - [1, 1, 1]
  - [1, 0, -1]
  - [0, 1, -1]
  - [0, 0, -1]
learning_rate: 1
update: sign
dead_band: 0.2  # the book's θ
