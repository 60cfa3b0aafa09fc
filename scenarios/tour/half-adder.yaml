name: A half adder
inputs: [a, b]
circuit:
  n1: {inputs: [], weights: [], bias: -0.5}
wanted: {sum: XOR, carry: AND}
outputs: {}
learning_rate: 1
lesson:
  chapter: Adding with neurons
  intro: >-
    A computer adds in binary, where 1 + 1 = 10. So adding two digits a and b takes two outputs: the sum
    digit, and a digit to carry. The table's wanted column gives both, as sum,carry. One more key: o makes
    the chosen neuron give an output. Press it again for the next output.
  task: Build a circuit that gives both sum and carry, with at most 4 neurons. Can you do it with 2?
  goal: {neurons: 4}
  hints:
    - carry is a AND b, and sum is a XOR b.
    - Have n1 learn AND of a and b. Press o until it gives carry.
    - For sum, add a neuron with weights a 1, b 1 and n1 -2, and press o.
  solved: That is a half adder. The neuron for the carry can also be the hidden neuron that XOR needs.
  view: edit
  show: [boundary, table, step]
  allow: [circuit]
  next: tour/full-adder
