name: A network learns XOR
model: mlp
gate: XOR
hidden: [1]
activation: tanh
learning_rate: 1
max_epochs: 500
seed: 0
lesson:
  chapter: A network finds its own gates
  intro: >-
    In your circuits, you chose the hidden neurons' gates. A network chooses its own. Its neurons give
    smooth outputs, not just 0 or 1, so it can tell which way each weight should move. The loss is one
    number for how far off all the outputs are, and each step nudges every weight to lower it. That is
    called backpropagation.
  task: "Press f: one hidden neuron is too few. Press s, give it more hidden neurons, and press f again."
  goal: all_right
  hints:
    - In the settings, type 3, then enter, and enter to restart.
    - If it sticks, try another number. Not every start works out.
  solved: Nobody told it about OR or NAND. One more lesson shows what the hidden neurons found.
  show: [step, boundary, table, neuron, loss]
  allow: [hidden]
  next: tour/hidden
