# The update of Berkeley's CS188. No line parts the middle class from the rest, yet the largest z can pick it out.
name: Largest z wins
description: The multiclass perceptron. After a mistake the true class gains ηx, and the chosen class loses it.
model: multiclass
table:
  - [0, 1, dog]
  - [-3, -1, cat]
  - [3, 1, fox]
  - [-3, 1, cat]
  - [0, -1, dog]
  - [2, -2, fox]
classes: [cat, dog, fox]
learning_rate: 1
