# A tenth of the labels are flipped. A quarter of the rows are held out, and training stops when they stop improving.
name: Noisy clouds
description: Rows that it never trains on show how well it really does.
generate: {shape: clouds, rows: 120, noise: 0.1}
model: adaline
learning_rate: 0.01
order: shuffled
validation: {share: 0.25, patience: 5}
