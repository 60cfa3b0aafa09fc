# Expressions bind NOT, AND, XOR, OR, tightest first; the app shows how it read them.
name: Full adder
description: Adds three bits. A neuron can learn the carry, but not the sum.
inputs: [a, b, c]
gate:
  sum: a XOR b XOR c
  carry: a·b + a·c + b·c
