name: Real flowers
data: iris
inputs: [petal_length, petal_width]
classes: [setosa, versicolor]
order: shuffled
seed: 76
lesson:
  chapter: Real data
  intro: >-
    Each point is a real iris flower: x₁ is the length of its petals in centimetres, and x₂ is their width.
    There are 50 of the species setosa, for which we want 0, and 50 of versicolor, for which we want 1. They
    come in a shuffled order. The rule is the very one that you worked by hand.
  task: Train the neuron until it gets all 100 flowers right. Press n to jump from one mistake to the next.
  goal: all_right
  hints:
    - Keep pressing n, or press f to finish.
  solved: >-
    It found a rule from examples alone. It stops at the first line that works, which need not be the best.
  show: [step, boundary, table, errors, neuron]
  lock: all
  next: tour/predict
