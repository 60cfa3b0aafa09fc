name: A full adder
inputs: [a, b, c]
circuit:
  n1: {inputs: [], weights: [], bias: -0.5}
wanted: {sum: XOR, carry: MAJORITY}
outputs: {}
learning_rate: 1
lesson:
  intro: >-
    To add longer numbers, each column must add three digits: a, b, and the carry c from the column before.
    The table is on its side, to fit: each of its columns is one row. The inputs add up to 0, 1, 2 or 3. The
    carry is 1 for a total of 2 or 3, and the sum is 1 for a total of 1 or 3.
  task: Build a circuit that gives both sum and carry, with at most 5 neurons. Can you do it with 2?
  goal: {neurons: 5}
  hints:
    - "The carry is a vote of three: MAJORITY."
    - A carry takes 2 out of the total, and the sum is what is left.
    - For sum, give a, b and c weights of 1, and the carry neuron -2.
  solved: A chain of these adds numbers of any length. Neurons can do whatever a computer's gates can.
  view: edit
  show: [boundary, table, step]
  allow: [circuit]
  next: tour/iris
