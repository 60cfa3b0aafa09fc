version: 1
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
changes:
- step: 9
  set:
    name: Three classes (edited)
    table:
    - [1, 1, 0]
    - [1, 2, 1]
    - [2, 1, 0]
    - [5, 5, 1]
    - [5, 6, 1]
    - [6, 5, 1]
    - [10, 1, 2]
    - [10, 2, 2]
    - [11, 1, 2]
    inputs: [x1, x2]
    outputs: [class]
    classes: [0, 1, 2]
    max_epochs: 8
