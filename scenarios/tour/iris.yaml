# Real measurements.
name: "Tour 9: real flowers"
description: Tell two species of iris apart by their petals.
data: iris
inputs: [petal_length, petal_width]
classes: [setosa, versicolor]
order: shuffled
seed: 76
lesson:
  notes:
    0: A hundred flowers, measured in centimetres, and the very same rule. Press n for each mistake.
    during: Press n for the next mistake.
    converged: It stops at the first line that works, not the best one. But what if no line works? Press N.
  next: tour/pocket
