# Two hidden neurons are enough for XOR, but from this start they settle in a local minimum. Try seed 0.
name: XOR, stuck
description: Going downhill does not always reach the bottom.
model: mlp
gate: XOR
hidden: [2]
activation: tanh
learning_rate: 1
max_epochs: 2000
seed: 2
