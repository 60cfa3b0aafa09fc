# The place to start. Copy this file and change a line.
name: OR gate
description: The alarm sounds when either sensor fires.
gate: OR            # or AND, NAND, NOR, XOR, XNOR, NOT, IMPLIES, MAJORITY
learning_rate: 0.1  # weights and bias start at 0 unless you give them
