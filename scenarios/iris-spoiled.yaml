# Rows from Fisher's Iris data: setosa (0) and versicolor (1) part cleanly, until three virginica join class 0.
name: Two classes, spoiled
description: Three odd rows keep dragging the line away. The pocket keeps the line that ignores them.
model: pocket
order: shuffled
max_epochs: 30
inputs: [petal_length, petal_width]
table:
  - [1.4, 0.2, 0]
  - [1.4, 0.3, 0]
  - [1.4, 0.1, 0]
  - [1.7, 0.3, 0]
  - [1.9, 0.2, 0]
  - [1.6, 0.2, 0]
  - [1.3, 0.2, 0]
  - [1.3, 0.2, 0]
  - [1.5, 0.2, 0]
  - [4.7, 1.4, 1]
  - [4.7, 1.6, 1]
  - [4.0, 1.0, 1]
  - [4.5, 1.5, 1]
  - [4.3, 1.3, 1]
  - [3.8, 1.1, 1]
  - [4.7, 1.5, 1]
  - [4.0, 1.2, 1]
  - [3.0, 1.1, 1]
  - [6.0, 2.5, 0]  # virginica
  - [5.9, 2.1, 0]  # virginica
  - [6.6, 2.1, 0]  # virginica
