# With more than two classes, each gets a neuron ("this class or not"), and the largest z decides.
name: Three classes
description: One neuron a class; y shows each one's working.
table:
  - [1, 1, 0]
  - [1, 2, 0]
  - [2, 1, 0]
  - [5, 5, 1]
  - [5, 6, 1]
  - [6, 5, 1]
  - [10, 1, 2]
  - [10, 2, 2]
  - [11, 1, 2]
learning_rate: 0.01
