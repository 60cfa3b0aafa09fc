# The opposite of AND, so the weights end up negative.
name: NAND gate
description: The warning light is on unless both doors are shut.
gate: NAND
learning_rate: 0.1
