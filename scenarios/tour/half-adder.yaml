name: A half adder
inputs: [A, B]
circuit:
  n1: {inputs: [], weights: [], bias: -0.5}
wanted: {sum: XOR, carry: AND}
outputs: {}
learning_rate: 1
lesson:
  chapter: Adding with neurons
  intro: >-
    A computer counts in binary, with only the digits 0 and 1. So it writes two as 10, and 1 + 1 is "0, carry
    1". Adding two digits A and B takes two outputs: the sum digit, and the digit to carry. The table's wanted
    column gives both, as sum,carry. One more key: o makes the chosen neuron give an output. Press it again
    for the next output.
  task: Build a circuit that gives both sum and carry, with at most 4 neurons. Can you do it with 2?
  goal: {neurons: 4}
  hints:
    - carry is A AND B, and sum is A XOR B.
    - Have n1 learn AND of A and B. Press o until it gives carry.
    - For sum, add a neuron with weights A 1, B 1 and n1 -2, and press o.
  solved: That is a half adder. The neuron for the carry can also be the hidden neuron that XOR needs.
  view: edit
  show: [boundary, table, step]
  allow: [circuit]
  next: tour/full-adder
