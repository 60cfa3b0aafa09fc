version: 1
name: XOR with products
gate: XOR
features: [x1*x2]
learning_rate: 0.1
