# Four neurons. The sum is 1 for exactly one bit (some, without a carry) or for all three.
name: Full adder from gates
description: With the carry as a hidden neuron, the sum becomes learnable.
inputs: [a, b, c]
circuit:
  some: OR(a, b, c)
  all: AND(a, b, c)
  carry: MAJORITY(a, b, c)
  sum: all OR (some AND NOT carry)
outputs: [sum, carry]
