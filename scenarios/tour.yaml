# The course starts here. Each lesson names the next, and the rest are in tour/.
name: A neuron adds up
description: The course starts here. It needs only school algebra.
gate: OR
learning_rate: 1
weights: [1, 0]
bias: -0.5
lesson:
  chapter: What a neuron is
  intro: >-
    A neuron is a small sum. It gets two inputs, x₁ and x₂, and here each is 0 or 1. It multiplies each
    input by a number of its own, called a weight: w₁ and w₂. Then it adds one more number, the bias b. The
    total is called z, so z = w₁x₁ + w₂x₂ + b. The picture draws b as the weight of an input that is always 1.
    The next lesson explains y_pred.
  task: The picture works out z for x₁ = 0 and x₂ = 0. What would z be if both inputs were 1?
  goal:
    answer: 0.5
    replies:
      -0.5: That is z when both inputs are 0.
      1: Add the bias too.
      1.5: The bias is negative, and w₂ is 0.
  hints:
    - Read w₁, w₂ and b from the picture.
    - Work out 1×1 + 0×1 + (-0.5).
  solved: >-
    Yes: z = 1×1 + 0×1 - 0.5 = 0.5. An input whose weight is 0 has no say. Press N (a capital) for the next
    lesson.
  train: false
  show: [neuron]
  lock: all
  next: tour/output
