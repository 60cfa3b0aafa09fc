name: Your first update
gate: AND
learning_rate: 1
weights: [3, 2]
bias: 0.5
order: [2, 3, 4, 1]
lesson:
  intro: >-
    Now you are the neuron. First work out z; w·x is short for w₁x₁ + w₂x₂. Next give y_pred: 1 if z is 0
    or more, and otherwise 0. If that was a mistake, add η × error × x to each weight, and η × error to b, where
    the error is y_true - y_pred. Type the three new numbers with commas between.
  task: Work out one step that makes an update. Type each answer, and press enter.
  goal: {updates: 1}
  hints:
    - If y_true is 0 and y_pred is 1, the error is -1.
    - Then w₁ loses x₁, w₂ loses x₂, and b loses 1.
  solved: "That is all that there is to the rule: weigh, decide, and correct."
  train: false
  view: practice
  show: [boundary, table]
  lock: all
  next: tour/epoch
