# By hand this takes 6 epochs. Add `arithmetic: float` and rounding errors stop it at 4.
name: AND gate
description: The press runs only while both buttons are held.
gate: AND
learning_rate: 0.1
