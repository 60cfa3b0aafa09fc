name: A vote of three
gate: MAJORITY
learning_rate: 1
weights: [2, 1, 0]
bias: -0.5
lesson:
  intro: >-
    A neuron can take any number of inputs, each with a weight of its own. With three, z = w₁x₁ + w₂x₂ +
    w₃x₃ + b, and the table has eight rows. To save room, it writes (0,1,1) as 011. This table is MAJORITY: it
    wants 1 when at least two of the inputs are 1.
  task: Set the three weights and the bias so that all eight rows are right.
  goal: all_right
  hints:
    - It is a fair vote, so give every input the same weight.
    - With weights of 1, z + 1.5 should be the number of votes.
  solved: Finding weights by hand gets harder with every input. Next, the neuron finds them by itself.
  train: false
  view: edit
  show: [neuron, table]
  allow: [weights, bias]
  next: tour/learn
