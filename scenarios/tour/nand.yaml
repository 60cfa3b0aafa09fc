name: Turn it round
gate: NAND
learning_rate: 1
weights: [1, 1]
bias: -1.5
lesson:
  intro: >-
    NAND is short for NOT AND: it wants 0 when both inputs are 1, and 1 otherwise. Here is your AND neuron
    again. Its line is in the right place, but the wrong side is shaded.
  task: Change the weights and the bias to make NAND.
  goal: all_right
  hints:
    - It must fire when both inputs are 0. What does that say about b?
    - Give each of the three numbers the opposite sign.
  solved: >-
    Negative weights and a positive bias: it fires unless the inputs hold it back. You will need NAND and OR
    again.
  train: false
  view: edit
  show: [neuron, table, boundary]
  allow: [weights, bias]
  next: tour/majority
