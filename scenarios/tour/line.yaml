name: A neuron is a line
gate: OR
learning_rate: 1
weights: [1, -1]
bias: -1.5
lesson:
  chapter: Move the line yourself
  intro: >-
    The plot has x₁ across and x₂ up, so each row of the table is a block, which shows the output that we
    want. The places where z = 0 make a straight line. On the shaded side of it the neuron fires. The
    weights turn the line, and the bias slides it. This table is OR: it wants 1 when either input is 1.
  task: >-
    Get every block with a 1 into the shade, and keep the 0 out. ↑ ↓ choose a weight or the bias, and ← →
    change it.
  goal: all_right
  hints:
    - Each input should vote for firing, so make both weights positive.
    - Try w₁ = 1, w₂ = 1 and b = -0.5.
  solved: That is OR. Many other lines would do as well.
  train: false
  view: edit
  show: [neuron, table, boundary]
  allow: [weights, bias]
  next: tour/nand
