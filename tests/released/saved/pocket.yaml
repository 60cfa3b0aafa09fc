version: 1
name: Iris, overlapping
data: iris
inputs: [petal_length, petal_width]
classes: [versicolor, virginica]
model: pocket
order: shuffled
max_epochs: 5
seed: 3
standardize: true
validation:
  share: 0.2
  patience: 2
