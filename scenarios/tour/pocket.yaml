# The end of the tour.
name: "Tour 10: the pocket"
description: Two species that overlap.
data: iris
inputs: [petal_length, petal_width]
classes: [versicolor, virginica]
model: pocket
standardize: true
order: shuffled
seed: 3
max_epochs: 30
lesson:
  notes:
    0: These overlap, so the line never settles. The pocket keeps the best line so far, dotted. Press e a few times, then f.
    during: The dotted line is the pocket's. Press e for another epoch, or f to finish.
    max_epochs: The pocket's line gets only 3 wrong. That is the tour! Press o for more, such as xor-mlp or digits.
