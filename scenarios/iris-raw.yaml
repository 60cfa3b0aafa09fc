# As iris.yaml, but unshuffled: 50 setosa, then 50 versicolor. Few steps teach it anything.
name: Iris petals, in order
description: The same flowers, one species after the other. n jumps to the next mistake.
data: iris
inputs: [petal_length, petal_width]
classes: [setosa, versicolor]
order: listed
