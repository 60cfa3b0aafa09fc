version: 1
data: fruit.csv
inputs: [weight, colour]
standardize: true
