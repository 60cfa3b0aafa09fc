# XOR, fixed one way: a derived input. The boundary is flat in (x1, x2, x1*x2) and curved on the plot.
name: XOR with x₁·x₂
description: One more input, the product of the other two, lets a single neuron learn XOR.
gate: XOR
features: [x1*x2]  # squares work too: x1^2
learning_rate: 0.1
