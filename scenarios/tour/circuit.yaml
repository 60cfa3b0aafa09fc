# The second fix for XOR.
name: "Tour 8: three neurons"
description: XOR is "either, but not both".
inputs: [x1, x2]
circuit:
  either: OR(x1, x2)
  not_both: NAND(x1, x2)
  y: AND(either, not_both)
lesson:
  notes:
    0: XOR is "either, but not both", and one neuron can learn each part. Press f to train all three.
    converged: 1 and 2 flip the inputs. On the Hidden page, the first two gates move (0,1) and (1,0) onto one point, which a line can cut off. Then N.
  next: tour/iris
