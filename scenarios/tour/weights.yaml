name: A map of all weights
gate: NOT
learning_rate: 1
weights: [2]
bias: -1.5
lesson:
  intro: >-
    NOT has one input: it wants 1 for x₁ = 0, and 0 for x₁ = 1. So the neuron has just two numbers, w₁ and
    b, and each choice of them is a point on this map, called weight space. Each row is right on one side of
    a dotted line. Where those sides overlap, all rows are right. Every update walks toward the good side of
    its row's line.
  task: >-
    Press space until the walk reaches the shading. Which of four other neurons would be in the shading too?
  goal:
    answer: 3
    choices:
      - w₁ = 1 and b = 2
      - w₁ = -1 and b = 2
      - w₁ = -2 and b = 1
      - w₁ = -2 and b = -1
    replies:
      1: For x₁ = 1, z = 3, so it would fire.
      2: For x₁ = 1, z = 1, so it would fire.
      4: For x₁ = 0, z = -1, so it would not fire.
  hints:
    - Row (0) needs b ≥ 0, and row (1) needs w₁ + b < 0.
  solved: Learning is a search for that shaded part. The wider it is, the sooner the search ends.
  view: weight_space
  show: [weight_space]
  lock: all
  next: tour/theorem
