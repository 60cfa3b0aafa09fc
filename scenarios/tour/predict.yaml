name: A new flower
data: iris
inputs: [petal_length, petal_width]
classes: [setosa, versicolor]
weights: [0.15, 0.25]
bias: -0.7
max_epochs: 0
lesson:
  intro: >-
    The point of learning is to answer for cases that were never seen. This neuron has finished learning. To
    ask it about a flower, press i, and type the length and the width with a comma between.
  task: A new flower has petals 3 cm long and 1.2 cm wide. What is its z?
  goal:
    answer: 0.05
    replies:
      0.23: The length is x₁, and the width is x₂.
      1: That is the output. What is z?
  hints:
    - Press i, type 3, 1.2 and press enter.
  solved: >-
    z is above 0, so it says versicolor. But z is small: the flower is near the line, and the answer is a
    close call.
  train: false
  show: [boundary, neuron, table]
  lock: all
  next: tour/pocket
