# Runs whose answers are known. Where a book is named, the figures are the book's.
- name: OR
  scenario:
    gate: OR
  expect:
    outcome: converged
    updates_per_epoch: [2, 2, 1, 0]
    weights: [0.1, 0.1]
    bias: -0.1
- name: AND (floats stop at epoch 4)
  scenario:
    gate: AND
  expect:
    outcome: converged
    updates_per_epoch: [2, 3, 3, 2, 1, 0]
    weights: [0.2, 0.1]
    bias: -0.3
- name: XOR
  scenario:
    gate: XOR
  expect:
    outcome: cycle
    updates_per_epoch: [3, 3, 4]
    weights: [-0.1, 0]
    bias: 0
- name: AND with -1/+1 labels
  scenario:
    table: [[0, 0, -1], [0, 1, -1], [1, 0, -1], [1, 1, 1]]
    learning_rate: 1
    at_zero: negative
    update: sign
  expect:
    outcome: converged
    updates_per_epoch: [1, 3, 3, 2, 1, 0]
    weights: [2, 1]
    bias: -2
- name: Li Hang, Statistical Learning Methods, example 2.1
  scenario:
    table: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
    learning_rate: 1
    at_zero: mistake
    update: sign
  expect:
    outcome: converged
    updates_per_epoch: [2, 1, 1, 2, 1, 0]
    weights: [1, 1]
    bias: -3
- name: Hagan et al., Neural Network Design, apple and orange
  scenario:
    table: [[1, -1, -1, 0], [1, 1, -1, 1]]
    learning_rate: 1
    weights: [0.5, -1, -0.5]
    bias: 0.5
  expect:
    outcome: converged
    updates_per_epoch: [2, 1, 0]
    weights: [-0.5, 2, 0.5]
    bias: -0.5
- name: AND with a fixed threshold (floats go wrong at step 8)
  scenario:
    table: [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]
    learning_rate: 0.1
    weights: [0.3, -0.1]
    threshold: 0.2
    learn_bias: false
  expect:
    outcome: converged
    updates_per_epoch: [2, 1, 2, 1, 0]
    weights: [0.1, 0.1]
    threshold: 0.2
- name: AND with bipolar targets, z = 0 a mistake
  scenario:
    table: [[1, 1, 1], [1, 0, -1], [0, 1, -1], [0, 0, -1]]
    learning_rate: 1
    at_zero: mistake
    update: sign
  expect:
    outcome: converged
    updates_per_epoch: [3, 3, 2, 3, 2, 2, 3, 2, 2, 0]
    weights: [2, 3]
    bias: -4
- name: NAND with a constant input and a fixed threshold
  scenario:
    table: [[1, 0, 0, 1], [1, 0, 1, 1], [1, 1, 0, 1], [1, 1, 1, 0]]
    learning_rate: 0.1
    threshold: 0.5
    learn_bias: false
    at_zero: negative
  expect:
    outcome: converged
    updates_per_epoch: [3, 3, 3, 2, 3, 3, 2, 1, 0]
    weights: [0.8, -0.2, -0.1]
    threshold: 0.5
- name: AND, restarting after each update
  scenario:
    table: [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]
    learning_rate: 0.5
    weights: [1.2, 0.6]
    threshold: 1
    learn_bias: false
    order: restart
  expect:
    outcome: converged
    updates_per_epoch: [1, 0]
    weights: [0.7, 0.6]
    threshold: 1
- name: Raschka, Python Machine Learning, Iris
  scenario:
    data: iris
    inputs: [sepal_length, petal_length]
    classes: [setosa, versicolor]
    labels: [-1, 1]
  expect:
    outcome: converged
    updates_per_epoch: [2, 2, 3, 2, 1, 0]
    weights: [-0.68, 1.82]
    bias: -0.4
- name: Iris petals
  scenario:
    data: iris
    inputs: [petal_length, petal_width]
    classes: [setosa, versicolor]
  expect:
    outcome: converged
    updates_per_epoch: [2, 2, 0]
    weights: [0.05, 0.08]
    bias: -0.2
