# The first fix for XOR.
name: "Tour 7: a third input"
description: The neuron also gets x₁ times x₂.
gate: XOR
features: [x1*x2]
lesson:
  notes:
    0: The product is 1 only for (1,1), so its weight can switch that one row off. Press p to play.
    during: Press p to play or pause, or f to finish.
    converged: The neuron is as simple as before, but on this plot its boundary is a curve. Press N for another fix.
  next: tour/circuit
