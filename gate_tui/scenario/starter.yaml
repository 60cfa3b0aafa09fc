# A gate-tui scenario. Apart from the samples, every line is optional and shows its default.

# The samples: the inputs, then the output, one row a line.
# In place of the table you can write `gate: XOR`.
inputs: [x1, x2]
table:
  - [0, 0, 0]
  - [0, 1, 1]
  - [1, 0, 1]
  - [1, 1, 1]

# name: My gate
# description: A sentence for the first screen.

learning_rate: 0.1  # any positive number, such as 1/3
weights: zeros      # or random, xavier, or a list such as [0.3, -0.1]
bias: 0             # or `threshold: 0.5`, for z = w.x - threshold
learn_bias: true    # false fixes the bias or threshold

# Set these as your textbook does.
labels: [0, 1]      # or [-1, 1]
at_zero: positive   # the output when z = 0; or negative, or mistake
update: error       # w + rate (y_true - y_pred) x; or sign, for w +/- rate x
order: listed       # or shuffled, restart, or row numbers such as [4, 3, 2, 1]
notation: terms     # or vector

max_epochs: 100
seed: 0             # for shuffles and random weights
