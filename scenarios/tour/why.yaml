# Opens on the proof.
name: "Tour 6: why"
description: No weights at all can give XOR.
gate: XOR
lesson:
  view: proof
  notes:
    0: Each row is a demand on the weights. Added up, they contradict each other, so no rule could do it. Press N for a fix.
  next: tour/product
