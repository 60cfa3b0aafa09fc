name: Epochs
gate: OR
lesson:
  intro: >-
    This neuron starts with every weight at 0, and η = 0.1. One pass over all the rows is called an epoch.
    The neuron sees one row at a time, so it cannot tell that it has finished until a whole epoch goes by
    with no mistake. Then we say that it has converged.
  task: >-
    Train it until it says "Converged": space takes a step, and e an epoch. How many epochs did that take?
  goal:
    answer: 4
    replies:
      3: Count the last epoch too, which had no mistake.
      16: That is the number of steps. An epoch is four steps.
  hints:
    - Keep pressing e, and read the line below the panels.
  solved: "Yes: three epochs with mistakes, and a clean one to be sure."
  show: [step, boundary, table]
  lock: all
  next: tour/and
