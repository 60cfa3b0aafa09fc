version: 1
name: AND, fixed threshold
description: Only the weights learn; the threshold stays where it is.
gate: AND
learning_rate: 0.1
weights: [0.3, -0.1]
threshold: 0.2
learn_bias: false
notation: vector
changes:
- step: 4
  set:
    order: [4, 3, 2, 1]
