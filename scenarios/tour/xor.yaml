name: Try to beat XOR
gate: XOR
learning_rate: 1
weights: [-1, 1]
bias: 1.5
lesson:
  intro: >-
    This table is XOR, for "exclusive or": it wants 1 when just one of the inputs is 1. A stair light with a
    switch at each end works like that. See how near one neuron can get.
  task: Set the weights so that at most one row is wrong. Then try for all four, as long as you like.
  goal: {wrong: 1}
  hints:
    - XOR differs from OR in only one row.
    - Try w₁ = 1, w₂ = 1 and b = -0.5.
  solved: Three of four is the best that anyone can do. Fixing the last row always breaks another.
  train: false
  view: edit
  show: [neuron, table, boundary]
  allow: [weights, bias]
  next: tour/why
