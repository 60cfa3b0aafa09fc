# Expressions bind NOT, AND, XOR, OR, tightest first; the app shows how it read them.
name: Full adder
description: Adds three bits. A neuron can learn the carry, but not the sum.
inputs: [A, B, Cin]
gate:
  sum: A XOR B XOR Cin
  carry: A·B + A·Cin + B·Cin
