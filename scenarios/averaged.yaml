# No line separates these points, so the live weights never settle. Their mean does.
name: Averaged weights
description: It trains as a perceptron, but answers with the mean of its weights so far, which is the dotted line.
model: averaged
generate: {shape: noisy, rows: 40}
learning_rate: 1
max_epochs: 20
