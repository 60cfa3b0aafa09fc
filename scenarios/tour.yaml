# The guided tour starts here, with a run in which z is never 0. The rest of it is in tour/.
name: "Tour 1: a first run"
description: New here? A guided tour of ten short lessons, about 20 minutes in all.
gate: OR
learning_rate: 1
weights: [1, 0]
bias: -0.5
lesson:
  notes:
    0: A neuron is a line. It should have every 1 on its shaded side and every 0 on the other. One 1 is not there. Press space.
    1: It weighs the inputs into z. A negative z gives 0, which is right here, so nothing changes. Press space.
    2: A mistake! It adds this sample's inputs to the weights, and 1 to the bias, so the line moves. Go on.
    4: That was one epoch, a pass over all four rows. Fixing one row broke another, so it needs a second.
    5: This time the output was too high, so it subtracts. Now every row is right, but it has yet to check that.
    during: Press space to go on.
    converged: A whole epoch without a mistake, so it has learned. ← steps back. Press N for the next lesson.
  next: tour/or
