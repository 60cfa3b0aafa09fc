name: A full adder
inputs: [A, B, C]
circuit:
  n1: {inputs: [], weights: [], bias: -0.5}
wanted: {sum: XOR, carry: MAJORITY}
outputs: {}
learning_rate: 1
lesson:
  intro: >-
    To add longer numbers, each column must add three digits: A, B, and the carry C from the column before.
    They add up to 0, 1, 2 or 3. The carry is 1 for a total of 2 or 3. A carry takes 2 out of the total, and
    the sum is what is left. So the carry's neuron can help the sum's, as in fix 3. The table is on its side,
    to fit: each of its columns is one row.
  task: Build a circuit that gives both sum and carry, with at most 5 neurons. Can you do it with 2?
  goal: {neurons: 5}
  hints:
    - "The carry is a vote of three: MAJORITY."
    - The sum is A + B + C - 2×carry, which one neuron can work out.
    - For sum, give A, B and C weights of 1, and the carry neuron -2.
  solved: A chain of these adds numbers of any length. Neurons can do whatever a computer's gates can.
  view: edit
  show: [boundary, table, step]
  allow: [circuit]
  next: tour/iris
