version: 1
name: XOR as a circuit
circuit:
  either: OR(x1, x2)
  not_both: NAND(x1, x2)
  y: AND(either, not_both)
inputs: [x1, x2]
outputs: [y]
learning_rate: 0.1
