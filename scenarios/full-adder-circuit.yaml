# Four neurons. The sum is 1 for exactly one bit (some, without a carry) or for all three.
name: Full adder from gates
description: With the carry as a hidden neuron, the sum becomes learnable.
inputs: [A, B, Cin]
circuit:
  some: OR(A, B, Cin)
  all: AND(A, B, Cin)
  carry: MAJORITY(A, B, Cin)
  sum: all OR (some AND NOT carry)
wanted: {sum: XOR, carry: MAJORITY}
