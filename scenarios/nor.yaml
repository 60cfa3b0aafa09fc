# The opposite of OR: only the bias can make (0,0) fire.
name: NOR gate
description: The screen saver starts when neither keyboard nor mouse is used.
gate: NOR
learning_rate: 0.1
