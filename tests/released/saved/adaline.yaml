version: 1
name: Adaline on OR
table:
- [1, 1, 1]
- [1, -1, 1]
- [-1, 1, 1]
- [-1, -1, -1]
model: adaline
learning_rate: 0.1
weights: [0.1, 0.1]
bias: 0.1
max_epochs: 10
decay: 0.5
batch: 2
clip: 2
