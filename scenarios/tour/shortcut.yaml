name: "Fix 3: two neurons"
inputs: [x1, x2]
circuit:
  either: {inputs: [x1, x2], weights: [1, 1], bias: -0.5}
wanted: XOR
outputs: {y: either}
learning_rate: 1
lesson:
  intro: >-
    In fix 1 we worked out x₁ × x₂ for the neuron. But that is just AND, and a second neuron can do it. So
    add a neuron with a, wire it to the inputs, and pick its gate with g. Then press n to go back to the
    first neuron, and wire the new one to it. On a ticked wire, ← and → change the weight.
  task: Make XOR with only two neurons. Add one that learns AND, and let it switch the first one off.
  goal: {neurons: 2}
  hints:
    - Press a. Wire x₁ and x₂ to the new neuron, then press g for AND.
    - Press n to go back to "either", and wire the new neuron to it.
    - Give that wire a weight of -2, as w₃ had in fix 1.
  solved: >-
    A neuron whose output only feeds others is called a hidden neuron. It makes a new input for the next.
  view: edit
  show: [boundary, table, step]
  allow: [circuit]
  next: tour/half-adder
