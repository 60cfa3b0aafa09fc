version: 1
name: 'Tour 1: a first run'
gate: OR
learning_rate: 1
weights: [1, -1]
bias: -0.5
lesson:
  next: tour/or
