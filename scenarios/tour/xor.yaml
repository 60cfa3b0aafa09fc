# The famous failure.
name: "Tour 5: XOR fails"
description: The stair light is on when exactly one switch is up.
gate: XOR
lesson:
  notes:
    0: Can you place one line with both 1s on one side and both 0s on the other? Press e to run an epoch.
    4: Three mistakes in that epoch. Press e twice more.
    during: Press e for another epoch, and watch the errors.
    cycle: It is back where it was an epoch ago, so it will go round for ever. Is the rule at fault? Press N.
  next: tour/why
