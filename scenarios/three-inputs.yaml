# Your own truth table: the inputs, then the output, one row a line.
name: Car alarm
description: It sounds when it is armed and a door opens or the car moves.
inputs: [door, motion, armed]
table:
  - [0, 0, 0, 0]
  - [0, 0, 1, 0]
  - [0, 1, 0, 0]
  - [0, 1, 1, 1]
  - [1, 0, 0, 0]
  - [1, 0, 1, 1]
  - [1, 1, 0, 0]
  - [1, 1, 1, 1]
learning_rate: 0.1
