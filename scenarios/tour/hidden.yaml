name: What it found
model: mlp
gate: XOR
hidden: [2]
activation: tanh
learning_rate: 1
max_epochs: 2000
seed: 0
lesson:
  intro: >-
    This network has two hidden neurons, h₁ and h₂. The plot shows the four rows as the output neuron sees
    them: each is placed at the outputs of h₁ and h₂, and labelled with the inputs that it came from. Press
    p to watch them move as it learns, or f to finish.
  task: Train the network. What have the hidden neurons done to the four rows?
  goal:
    answer: 2
    choices:
      - changed which output each row wants
      - moved them so that one line separates them
      - left out the row that did not fit
    replies:
      1: The wanted outputs never change.
      3: All four are there, though two may share a place.
  hints:
    - Press f. Where are the 1s now, and where are the 0s?
  solved: >-
    Yes. Read + as 1 and - as 0, and the trained h₁ is NOT OR, and h₂ is NAND. That was the last lesson! Press o
    for the playground.
  view: hidden
  show: [step, boundary, table, neuron, loss, hidden]
  lock: all
