# The update of Berkeley's CS188. No line parts the middle class from the rest, yet the largest z can pick it out.
name: Largest z wins
description: The multiclass perceptron. After a mistake the true class gains ηx, and the chosen class loses it.
model: multiclass
table:
  - [-2, 1, a]
  - [0, 1, b]
  - [2, 1, c]
  - [-3, -1, a]
  - [0, -1, b]
  - [3, -1, c]
learning_rate: 1
