name: A map of all weights
gate: NOT
learning_rate: 1
weights: [1]
bias: -0.5
lesson:
  intro: >-
    NOT has one input: it wants 1 for x₁ = 0, and 0 for x₁ = 1. So the neuron has just two numbers, w₁ and
    b, and each choice of them is a point on this map, called weight space. Each row has a dotted line, and
    is right on one side of it: (0)▲ means that the row x₁ = 0 is right above its line. Where those sides
    overlap, all rows are right. Every update walks toward the good side of its row's line.
  task: >-
    Press space until ● walks into the shading. Which of four other neurons would be in the shading too?
  notes:
    5: It is in the shading, at w₁ = -1 and b = 0.5. Press enter to answer.
  goal:
    answer: 3
    choices:
      - w₁ = 1 and b = 0.5
      - w₁ = 0 and b = 0.5
      - w₁ = -0.5 and b = 0.25
      - w₁ = -0.5 and b = -0.25
    replies:
      1: For x₁ = 1, z = 1.5, so it would fire.
      2: For x₁ = 1, z = 0.5, so it would fire.
      4: For x₁ = 0, z = -0.25, so it would not fire.
  hints:
    - Row (0) needs b ≥ 0, and row (1) needs w₁ + b < 0.
  solved: Yes. Learning is a search for that shaded part. The wider it is, the sooner the search ends.
  view: weight_space
  show: [weight_space]
  lock: all
  next: tour/race
