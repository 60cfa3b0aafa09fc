# All three species. No plane cuts versicolor off from the other two, yet the largest z gets most rows right.
name: All of Iris
description: Three neurons on four measurements; y shows each, and x turns the plot.
data: iris
inputs: [petal_length, petal_width, sepal_length, sepal_width]
standardize: true
order: shuffled
seed: 3
max_epochs: 30
