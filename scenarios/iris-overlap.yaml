# These species overlap: the best possible line gets 3 of 100 wrong. A perceptron never settles; the pocket keeps its best.
name: Iris, overlapping
description: No line is right, so the weights keep moving. The dotted line is the best so far.
data: iris
inputs: [petal_length, petal_width]
classes: [versicolor, virginica]
model: pocket
standardize: true
order: shuffled
seed: 3
max_epochs: 30
