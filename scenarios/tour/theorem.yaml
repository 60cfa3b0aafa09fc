name: It has to stop
gate: OR
learning_rate: 1
at_zero: mistake
lesson:
  intro: >-
    Say that some line gets every row right with room to spare. That room is its margin γ ("gamma"), w* is
    its weights, and R is the length of the longest sample. After k mistakes, w·w*, which is how far w has
    come toward w*, is at least γk. Yet the length of w, ‖w‖, is at most R√k. No arrow reaches farther than
    its length, so γk ≤ R√k, and k is at most (R/γ)².
  task: >-
    Press f, and see every ○ and ● stay in the gap. How many mistakes at most can a table cause if it has
    R = 3 and γ = 0.5?
  goal:
    answer: 36
    replies:
      6: That is R/γ. Now square it.
      2.25: Divide by γ; do not multiply.
      18: Square γ as well as R.
  hints:
    - Work out (R/γ)².
  solved: >-
    That is the convergence theorem: if some line works, the rule finds one. But does some line always work?
  view: theorem
  show: [theorem]
  lock: all
  next: tour/impossible
