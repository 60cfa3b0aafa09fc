name: A step in slow motion
gate: OR
learning_rate: 1
weights: [-1, 2]
bias: -0.5
order: [3, 1, 2, 4]
lesson:
  chapter: Do an update by hand
  intro: >-
    You will soon do the steps yourself. In this lesson each press of space shows just one part of a step:
    the sample, then z, then whether the output was right, then the update. Try to say each part before you
    see it.
  task: Press space until step 1 shows its update. Why does w₂ stay as it was?
  goal:
    answer: 2
    choices:
      - w₂ is already large enough
      - its input x₂ is 0 in this sample
      - an update changes only one number
    replies:
      1: The rule never looks at how large a weight is.
      3: Both w₁ and b changed.
  hints:
    - Each weight gains η × error × x, where x is its own input.
  solved: Yes. An input of 0 had no part in the mistake, so its weight gets none of the blame.
  reveal: true
  show: [step, boundary, table]
  lock: all
  next: tour/update
