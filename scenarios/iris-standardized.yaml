# Z-scores put the data around the origin. They need square roots, so this run uses floats.
name: Iris petals, z-scores
description: The same flowers, with each input scaled to mean 0 and deviation 1.
data: iris
inputs: [petal_length, petal_width]
classes: [setosa, versicolor]
standardize: true
order: shuffled
seed: 76
