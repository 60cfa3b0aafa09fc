# Two interlocking arcs, for a network to bend around.
name: Moons
description: A hidden layer finds the curve by itself. f finishes the run.
generate: {shape: moons, rows: 80}
model: mlp
hidden: [6]
activation: tanh
learning_rate: 0.5
max_epochs: 500
