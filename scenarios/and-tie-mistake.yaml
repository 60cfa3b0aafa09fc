# -1/+1 targets on 0/1 inputs, where a point on the line is never right. Ends at w = (2, 3), b = -4.
name: AND, ties are mistakes
description: A point on the line counts as wrong, so the last line clears them all.
table:
  - [1, 1, 1]
  - [1, 0, -1]
  - [0, 1, -1]
  - [0, 0, -1]
learning_rate: 1
at_zero: mistake
update: sign
