# With a fixed threshold the rate matters: 6 epochs at 0.05, 4 at 0.1, and a cycle at 0.5.
name: The rate matters
description: AND with a fixed threshold. Finish the run, then press s and try a rate of 0.1.
gate: AND
threshold: 0.5
learn_bias: false
learning_rate: 0.5
