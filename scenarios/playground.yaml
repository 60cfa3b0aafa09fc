# A start for circuits of your own. In the app, a adds a neuron and e sets the wanted table.
name: Circuit playground
description: Add neurons, wire them up, and watch the truth table follow.
inputs: [x1, x2]
circuit:
  n1: {inputs: [x1, x2], weights: [1, 1], bias: -0.5}
wanted: XOR
learning_rate: 0.5
lesson:
  view: edit
