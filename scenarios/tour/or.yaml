# The usual first example, from zero.
name: "Tour 2: OR from nothing"
description: The alarm sounds when either sensor fires.
gate: OR
lesson:
  notes:
    0: With all weights 0 there is no line, and z is 0 everywhere. It can still learn. Press space.
    1: The inputs were 0, so only the bias could move. Each change is rate × error × input.
    4: Try predicting the next step before you press space. Or press m, and the app will check your arithmetic.
    8: It looks finished, but (0,0) has z = 0, which gives 1. One more update to go.
    during: Press space for the next sample, or e for the rest of the epoch.
    converged: Four epochs, the last of them clean. Press N for AND.
  next: tour/and
