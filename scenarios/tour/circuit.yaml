name: "Fix 2: three neurons"
inputs: [x1, x2]
circuit:
  either: {inputs: [x1, x2], weights: [1, 1], bias: -0.5}
  not_both: {inputs: [x1, x2], weights: [-1, -1], bias: 1.5}
  n3: {inputs: [], weights: [], bias: -0.5}
wanted: XOR
outputs: {y: n3}
learning_rate: 1
lesson:
  intro: >-
    One neuron's output can be another's input. Neurons that are wired together make a circuit. XOR means
    "either, but not both". The neuron called "either" is your OR, and "not_both" is your NAND. The third, n3,
    gives the output y, but has no wires yet. The panel at the bottom right lists what n3 could be wired to.
  task: >-
    Wire the two other neurons to n3: ↓ chooses one, and space wires it. Then press g, and have n3 learn the
    right gate.
  goal: {neurons: 3}
  hints:
    - n3 cannot learn XOR alone. In which rows are both of the other neurons 1?
    - y should be 1 when "either" is 1 AND "not_both" is 1.
    - Leave x₁ and x₂ unticked.
  solved: >-
    Two neurons each draw a line, and the third fires between the lines. Press 1 or 2 to flip an input, and
    follow the signal.
  view: edit
  show: [boundary, table, step]
  allow: [circuit]
  next: tour/shortcut
