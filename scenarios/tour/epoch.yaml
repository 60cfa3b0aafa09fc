name: A whole epoch
gate: NAND
learning_rate: 0.5
weights: [1, 2]
bias: -0.25
lesson:
  intro: >-
    This time η = 0.5, so each update is half as large, and the table is NAND. Each step starts from the
    weights that the step before it left. After a right output nothing changes, so give the same three
    numbers again, or just type: same
  task: Work out four steps. You have two tries at each answer.
  goal: {steps: 4}
  hints:
    - The line that starts with "Now" has the weights to use.
    - "Do not forget η: an update is 0.5 × error × x."
  solved: You have run the perceptron by hand, just as in an exam.
  train: false
  view: practice
  show: [boundary, table]
  lock: all
  next: tour/ties
