name: Learning from mistakes
gate: OR
learning_rate: 1
weights: [1, 0]
bias: -0.5
lesson:
  chapter: Let it learn
  intro: >-
    Now the neuron learns, by the perceptron rule. Each step shows it one row, called a sample. If its
    output is right, nothing changes. If not, the error is y_true - y_pred, which is 1 or -1. Then comes an
    update: each weight gains η × error × its own input, and b gains η × error. The learning rate η ("eta")
    sets the size of an update. Here η = 1.
  task: Press space to take one step at a time, and read each, until all four rows are right.
  goal: all_right
  notes:
    0: w·x is short for w₁x₁ + w₂x₂, and ← means "becomes". Press space.
    1: It was right, so its parameters (w₁, w₂ and b) stay. Press space.
    2: A mistake! z was too low, so the update raised it. The line moved.
    3: Fixing one row broke another. That row will get its turn.
    4: It has seen all four rows, and now starts again from the first.
  solved: >-
    This time z was too high, so the update lowered it. It has learned OR from its own mistakes.
  show: [step, boundary, table]
  lock: all
  next: tour/or
