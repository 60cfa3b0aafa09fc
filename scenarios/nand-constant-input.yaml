# The first input is always 1, so its weight does a bias's job. Ends at w = (0.8, -0.2, -0.1).
name: NAND, constant input
description: A first input that is always 1 stands in for the bias.
table:
  - [1, 0, 0, 1]
  - [1, 0, 1, 1]
  - [1, 1, 0, 1]
  - [1, 1, 1, 0]
learning_rate: 0.1
threshold: 0.5
learn_bias: false
at_zero: negative
