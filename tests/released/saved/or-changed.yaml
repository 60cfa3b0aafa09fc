version: 1
name: OR gate
description: The alarm sounds when either sensor fires.
gate: OR
learning_rate: 0.1
changes:
- step: 3
  set:
    learning_rate: 1/3
- step: 4
  set:
    table:
    - [0, 0, 0]
    - [0, 1, 1]
    - [1, 0, 1]
    - [1, 1, 0]
    inputs: [x1, x2]
    outputs: [y]
- step: 6
  set:
    at_zero: mistake
