# Li Hang, Statistical Learning Methods, example 2.2. Ends at α = (2, 0, 5) and b = -3, so w = (1, 1).
name: Li Hang's dual form
description: In place of weights it learns an α for each row, and needs only the rows' dot products K.
model: dual
table:
  - [3, 3, 1]
  - [4, 3, 1]
  - [1, 1, -1]
learning_rate: 1
at_zero: mistake
update: sign
order: restart
