# Li Hang, Statistical Learning Methods, example 2.1. Ends at w = (1, 1), b = -3.
name: Li Hang, example 2.1
description: Three points; a sample is a mistake when y_true×z ≤ 0.
table:
  - [3, 3, 1]
  - [4, 3, 1]
  - [1, 1, -1]
learning_rate: 1
at_zero: mistake
update: sign
