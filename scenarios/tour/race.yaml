name: It has to stop
gate: OR
learning_rate: 1
at_zero: mistake
lesson:
  intro: >-
    Say that some arrow of weights, w*, gets every row right. After k mistakes, ○ is the length of the
    neuron's own arrow, written ‖w‖. And ● is how far that arrow reaches in the direction of w*, written
    w·w*. Every update adds something in that direction, so ● never falls below the straight line. But
    updates partly cancel out, so ○ never rises above the curve. The next lesson explains their labels.
  task: Press f. The straight line ends up passing the curve. Why can there be no mistakes beyond that?
  goal:
    answer: 2
    choices:
      - the app stops after 100 epochs
      - the arrow would have to reach farther than it is long
      - the learning rate has shrunk to 0 by then
    replies:
      1: This would be true with no limit on the epochs.
      3: The learning rate stays at 1.
  hints:
    - ● is on or above the line, and ○ is on or below the curve.
    - Past the crossing, which would be higher? Can it be?
  solved: >-
    Yes. That is the convergence theorem: if some line gets every row right, the rule must find one.
  view: theorem
  show: [theorem]
  lock: all
  next: tour/theorem
