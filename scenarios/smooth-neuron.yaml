# A network with no hidden layer is one neuron with a sigmoid in place of the step. Compare or.yaml.
name: One smooth neuron
description: Its output is between 0 and 1, so it can tell nearly right from right.
model: mlp
hidden: []
gate: OR
weights: zeros
learning_rate: 5
max_epochs: 500
