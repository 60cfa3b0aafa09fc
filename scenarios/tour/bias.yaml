name: Why it needs a bias
gate: AND
learn_bias: false
lesson:
  intro: >-
    This neuron is not allowed to learn its bias, which stays at 0. So z is always 0 at (0,0), and the line
    must pass through that corner. It can turn, but it cannot slide. If an epoch has mistakes, yet ends on the
    same weights as an earlier one, the run will go round for ever. That is called a cycle.
  task: Press f, and see it fail at AND. Then press s, let it learn the bias, and press f again.
  goal: all_right
  hints:
    - In the settings, → changes "Learn the bias" to yes. Then enter.
  solved: The bias lets the line leave the corner. It is learned like a weight whose input is always 1.
  show: [step, boundary, table, errors]
  allow: [learn_bias]
  next: tour/push
