# The Adatron looks for the line of widest margin. Here it approaches w = (2, 2), b = -3.
name: Adatron on AND
description: Not just any line, but the one of widest margin. Only the nearest rows keep an α.
model: adatron
gate: AND
labels: [-1, 1]
learning_rate: 0.5
# C: 1  # caps each α, for rows that no line separates
