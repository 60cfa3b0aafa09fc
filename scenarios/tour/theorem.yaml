name: How many mistakes?
gate: OR
learning_rate: 1
at_zero: mistake
lesson:
  intro: >-
    Two numbers say where the line meets the curve. The margin γ ("gamma") is how much room the best line
    has to spare: the more room, the easier the table. R is the length of the longest sample's arrow, counting
    the bias's input of 1. The two meet where η×γ×k = η×R×√k, which is at k = (R/γ)². For this table, R² = 3 and γ = 1/3, so the rule can
    make at most 27 mistakes.
  task: If some line works, the limit is (R/γ)² mistakes. Another table has R = 3 and γ = 0.5. What is its limit?
  goal:
    answer: 36
    replies:
      27: That is the limit for the table in the picture.
      6: That is R/γ. Now square it.
      2.25: Divide by γ; do not multiply.
      18: Square γ as well as R.
  hints:
    - Divide 3 by 0.5, and square that.
  solved: >-
    Yes: (3/0.5)² = 36. Half the margin allows four times the mistakes. But does some line always work?
  view: theorem
  show: [theorem]
  lock: all
  next: tour/impossible
