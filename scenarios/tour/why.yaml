name: Why nobody can
gate: XOR
lesson:
  intro: >-
    Each row makes a demand on the weights. For (0,1), z is w₂ + b, and the neuron must fire, so w₂ + b ≥ 0.
    The panel on the right lists all four demands, and adds up each pair. You can press f to watch the
    perceptron rule try, too: it ends in a cycle.
  task: Read the proof on the right. Why can no neuron give XOR?
  goal:
    answer: 3
    choices:
      - it would take more epochs
      - the learning rate is too large
      - one sum would have to be both ≥ 0 and < 0
      - the weights would have to be negative
    replies:
      1: The proof is about all weights, however they are found.
      2: The proof does not use the learning rate.
      4: "Negative weights are allowed: NAND has them."
  hints:
    - Compare the two lines that start with "added".
  solved: Yes. No rule can find weights that do not exist. We need more than one line, or more than two inputs.
  view: proof
  show: [proof, step, boundary, table, errors]
  lock: all
  next: tour/product
