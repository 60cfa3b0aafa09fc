# No straight line separates these rows. The weights soon repeat, and the run says so.
name: XOR gate
description: The stair light is on when exactly one switch is up. Can one line do it?
gate: XOR
learning_rate: 0.1
