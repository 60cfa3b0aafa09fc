name: Noise
data: iris
inputs: [petal_length, petal_width]
classes: [versicolor, virginica]
standardize: true
order: shuffled
seed: 3
max_epochs: 30
lesson:
  intro: >-
    Real data has noise: odd cases, and slips in measuring. These two species overlap, so no line gets them
    all right, and the perceptron never settles. (The measurements are rescaled so that 0 is average, which
    statistics calls z-scores.)
    The pocket rule learns in the same way, but keeps the best line so far in its pocket.
  task: >-
    Press f to see the perceptron fail. Then press s, change the rule to pocket, and train until at most 3
    are wrong.
  goal: {wrong: 3}
  hints:
    - In the settings, press → once, then enter.
    - Then press f.
  solved: >-
    The dotted line is the pocket's, with only 3 wrong. The shading is still the perceptron's, which never settles.
  show: [step, boundary, table, errors, neuron]
  allow: [model]
  next: tour/network
