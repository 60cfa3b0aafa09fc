# Backpropagation finds its own hidden gates. The Hidden page has the hidden layer's view of the rows.
name: XOR by backpropagation
description: Four hidden neurons learn to bend the boundary. f finishes the run.
model: mlp
gate: XOR
hidden: [4]
activation: tanh  # or sigmoid, relu
learning_rate: 1
max_epochs: 2000
seed: 0           # for the random start
