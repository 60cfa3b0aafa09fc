# A longer run, to show the keys that skip.
name: "Tour 3: AND"
description: The press runs only while both buttons are held.
gate: AND
lesson:
  notes:
    0: The same rule learns any table that a line can split. Press n to jump to each mistake, or p to play.
    during: Press n for the next mistake, or p to play.
    converged: The errors went up as well as down on the way, as the curve shows. Press N for the tie rule.
  next: tour/ties
