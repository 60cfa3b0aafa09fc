version: 1
gate: XOR
model: mlp
learning_rate: 1
max_epochs: 20
seed: 0
hidden: [3, 2]
activation: tanh
