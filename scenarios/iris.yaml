# Real measurements, in centimetres. Press n to jump to the next mistake.
name: Iris petals
description: Tell two species of iris apart by their petals. n jumps to the next mistake.
data: iris
inputs: [petal_length, petal_width]
classes: [setosa, versicolor]  # the negative class first
order: shuffled                # anew each epoch
seed: 76                       # the same seed gives the same shuffles
