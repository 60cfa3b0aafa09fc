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
    In your circuits, you chose the hidden neurons' gates. A network chooses its own. Its hidden neurons, h₁
    and so on, give any number from -1 to 1, and its output o any from 0 to 1. Since these change smoothly,
    it can tell which way each weight should move. The loss is one number for how far off the outputs are,
    and each step nudges every weight to lower it. That is called backpropagation.
  task: "Press f: one hidden neuron is too few. Then press s, type 2 and enter, and press f again."
  goal: all_right
  hints:
    - The settings have one line, for the number of hidden neurons.
    - If it sticks, try 3. Not every start works out.
  solved: Nobody told it about OR or NAND. One more lesson shows what the hidden neurons found.
  show: [step, boundary, table, neuron, loss]
  allow: [hidden]
  next: tour/hidden
