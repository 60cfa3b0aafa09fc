# A disc inside a ring. Remove the features and no line will do.
name: Circles
description: With the squares as inputs, a perceptron's boundary can be an ellipse.
generate: {shape: circles, rows: 80}
features: [x1^2, x2^2]
