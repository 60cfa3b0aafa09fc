# Some courses go back to the first row after every update. Ends at w = (0.7, 0.6).
name: AND, restarting
description: After each update, check every row again from the top.
gate: AND
learning_rate: 0.5
weights: [1.2, 0.6]
threshold: 1
learn_bias: false
order: restart
