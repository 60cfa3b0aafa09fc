# XOR, fixed the other way: three neurons, each trained on its own truth table, then wired together.
name: XOR from three gates
description: XOR is "either, but not both". One neuron can learn each part.
inputs: [x1, x2]
circuit:
  either: OR(x1, x2)
  not_both: NAND(x1, x2)
  y: AND(either, not_both)
wanted: XOR
