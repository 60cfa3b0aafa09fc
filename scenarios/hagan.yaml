# Hagan et al., Neural Network Design: apple and orange. Ends at w = (-0.5, 2, 0.5), b = -0.5.
name: Hagan, apple and orange
description: Sort fruit by three sensors; 0 is an orange and 1 an apple.
inputs: [shape, texture, weight]
table:
  - [1, -1, -1, 0]
  - [1, 1, -1, 1]
learning_rate: 1
weights: [0.5, -1, -0.5]
bias: 0.5
