# Raschka, Python Machine Learning: Iris from zero weights. Ends at w = (-0.68, 1.82), b = -0.4.
name: Raschka, Iris
description: Sepal and petal length, with -1/+1 labels, so each error is ±2.
data: iris
inputs: [sepal_length, petal_length]
classes: [setosa, versicolor]
labels: [-1, 1]
learning_rate: 0.1
