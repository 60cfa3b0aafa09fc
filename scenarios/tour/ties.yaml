# AND again, under the other tie rule.
name: "Tour 4: the tie rule"
description: AND again, but now z = 0 gives 0.
gate: AND
at_zero: negative
lesson:
  notes:
    0: Books disagree on the output when z is exactly 0. Last time it was 1; now it is 0. Press space.
    1: Last time this step was a mistake. Now it is right, and the two runs have parted. Press f to finish.
    during: Press f to finish.
    converged: It ends at b = -0.2, not -0.3. If your book gets other numbers, check its tie rule. Press N.
  next: tour/xor
