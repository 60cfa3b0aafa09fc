name: When z is exactly 0
gate: OR
weights: [1, 1]
bias: 0
lesson:
  chapter: Ties and the bias
  intro: >-
    A row with z = 0 lies exactly on the line: a tie. So far a tie has made the neuron fire. That is only a
    custom, and textbooks differ: in some it does not fire, and in some a tie always counts as a mistake. If
    your book gets other numbers than this app, check its tie rule first.
  task: >-
    Only (0,0) is wrong, and it is a tie. Put it right by changing the tie rule: press s, then →, then enter.
  goal: all_right
  hints:
    - (0,0) should give 0. Should a tie fire?
  solved: The same weights can be right under one book's rule and wrong under another's.
  train: false
  show: [neuron, table, boundary]
  allow: [at_zero]
  next: tour/bias
