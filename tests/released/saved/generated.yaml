version: 1
name: Two clouds
generate:
  shape: clouds
  rows: 60
  margin: 0.25
max_epochs: 5
seed: 0
standardize: true
pca: 1
