# The same AND, in the conventions of books that use -1/+1 labels and vectors.
name: AND, -1/+1 labels
description: AND again, with -1 for false and the bias as a last weight.
gate: AND
labels: [-1, 1]
learning_rate: 1
at_zero: negative  # z = 0 gives -1
update: sign       # add or subtract the sample; no factor of 2
notation: vector   # the bias is a last weight on a constant 1
