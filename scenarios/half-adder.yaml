# Several outputs train one neuron each. Press y to switch between them.
name: Half adder
description: Adds two bits. A neuron can learn the carry, but not the sum.
gate:
  sum: A XOR B
  carry: A AND B
