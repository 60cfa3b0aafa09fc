# Caltech's Learning From Data, homework 1. Try: gate-tui compare caltech --runs 1000
name: Random target, 10 points
description: A random line labels the points. Each step takes a random wrong one, until none is left.
generate: {shape: uniform, rows: 10, test_rows: 1000}
order: random_mistake
labels: [-1, 1]
learning_rate: 1
at_zero: mistake
update: sign
