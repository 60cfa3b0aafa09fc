# Every row moves the weights, by how far σ(z) is from its label.
name: Logistic regression
description: σ(z) is the chance of a 1. Every row moves the weights, and a confident mistake moves them most.
model: logistic
generate: {shape: noisy, rows: 40}
learning_rate: 0.1
