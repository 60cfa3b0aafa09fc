# The dual form needs only dot products, so a kernel can take their place.
name: XOR with a kernel
description: The same rule as the dual form, but K = (x·x' + 1)², so the boundary can bend.
model: dual
kernel: polynomial  # or rbf
gate: XOR
input_values: [-1, 1]
labels: [-1, 1]
learning_rate: 1
at_zero: mistake
update: sign
