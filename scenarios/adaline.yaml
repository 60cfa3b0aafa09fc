# Adaline moves z toward the target even when the answer is right. After one epoch w = (0.26213, 0.27873).
name: Adaline on OR
description: It learns from right answers too, so its line ends up well clear of the points.
model: adaline
table:
  - [1, 1, 1]
  - [1, -1, 1]
  - [-1, 1, 1]
  - [-1, -1, -1]
weights: [0.1, 0.1]
bias: 0.1
learning_rate: 0.1
