name: It fires, or not
gate: x1 AND NOT x2
weights: [2, -1]
bias: -1.5
lesson:
  intro: >-
    A neuron gives one of two answers. If z is 0 or more, it fires, and its output is 1. If z is below 0,
    its output is 0. The output is called y_pred, since it is what the neuron predicts. We write a pair of
    inputs as (x₁,x₂), so (0,1) means x₁ = 0 and x₂ = 1.
  task: Only one of (0,0), (0,1), (1,0) and (1,1) makes this neuron fire. Which pair is it?
  goal:
    answer: [1, 0]
    replies:
      1, 1: For that pair, z = 2 - 1 - 1.5 = -0.5.
      0, 1: For that pair, z = -1 - 1.5 = -2.5.
      0, 0: For that pair, z = -1.5.
  hints:
    - A positive weight votes for firing, and a negative one against.
    - Press i to try any pair of inputs on the neuron.
  solved: "Yes: for (1,0), z = 2 - 1.5 = 0.5. The negative weight lets x₂ say no."
  train: false
  show: [neuron]
  lock: all
  next: tour/table
