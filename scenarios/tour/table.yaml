name: The bias
gate: AND
learning_rate: 1
weights: [1, 1]
bias: 0.5
lesson:
  intro: >-
    A truth table has a row for every pair of inputs. Its y_true is the output that we want, and y_pred is
    what the neuron gives. A row is wrong, and marked ×, where they differ. This table is called AND: it
    wants 1 only when x₁ and x₂ are both 1. The bias sets how eager the neuron is to fire.
  task: This neuron fires too easily. Change its bias with the ← and → keys until all four rows are right.
  goal: all_right
  hints:
    - A lower bias lowers z in every row.
    - One input of 1 must leave z below 0, and two must not.
  solved: >-
    With b = -1.5, one input is too little and two are enough. A part that follows a truth table is called a gate,
    and you have made one.
  train: false
  view: edit
  show: [neuron, table]
  allow: [bias]
  next: tour/line
