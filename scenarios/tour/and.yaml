name: Worse before better
gate: AND
lesson:
  intro: >-
    The same rule can learn AND. A new chart keeps the score of each epoch: ■ is how many updates it made,
    and ● is how many rows were wrong at its end. Where the two are equal, they stand side by side. Two
    more keys help in a longer run: n jumps to the next
    mistake, and f finishes the run.
  task: Finish the run. After which epoch were more rows wrong than after the epoch before?
  goal:
    answer: 4
    replies:
      1: Epochs 0 and 1 both end with 3 rows wrong.
      5: After epoch 5, no row was wrong.
      2: The updates, ■, rose there. Look at the rows wrong, ●.
      3: After epoch 3, fewer rows were wrong than before.
  hints:
    - Press f. Then find the one place where ● goes up.
    - The numbers along the bottom of the chart are the epochs.
  solved: >-
    Yes: 1 row was wrong after epoch 3, and 2 after epoch 4. An update looks at its own sample only, so it
    can break others.
  show: [step, boundary, table, errors]
  lock: all
  next: tour/parts
