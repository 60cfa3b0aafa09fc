name: "Fix 1: a third input"
gate: XOR
features: [x1*x2]
learning_rate: 1
weights: [1, 1, 0]
bias: -0.5
lesson:
  chapter: Three ways round XOR
  intro: >-
    Here is your OR neuron, which gets only (1,1) wrong. It now has a third input, x₃, which we work out
    from the other two: x₃ = x₁ × x₂. That is 1 for the row (1,1), and 0 for every other row.
  task: Make XOR. One number is all that you need to change.
  goal: all_right
  hints:
    - w₃ changes z for (1,1) alone.
    - That row has z = 1.5 now, and needs z below 0.
  solved: The neuron is as simple as ever, but on this plot its line has become a curve.
  train: false
  view: edit
  show: [neuron, table, boundary]
  allow: [weights, bias]
  next: tour/circuit
