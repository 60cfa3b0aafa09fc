name: An impossible table
gate: OR
learning_rate: 1
weights: [1, 1]
bias: -0.5
lesson:
  chapter: What one neuron cannot do
  intro: >-
    A table is called separable if some straight line has all its 1s on one side and all its 0s on the
    other. One neuron can learn every separable table, and no other. Now you choose the wanted outputs.
    Never mind the red marks, which are only about the line that is drawn now.
  task: Make a table that no line can separate. ↑ ↓ choose a row, and space flips its output.
  goal: inseparable
  hints:
    - Look at the plot. Where could two 1s be, so that no line cuts them off?
    - Put the 1s in opposite corners, and the 0s in the other two.
  solved: >-
    With the 1s in opposite corners, no line will do. Of the 16 tables of two inputs, just two are like
    that.
  train: false
  view: edit
  show: [boundary, table]
  allow: [table]
  next: tour/xor
