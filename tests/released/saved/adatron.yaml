version: 1
name: Adatron on AND
gate: AND
model: adatron
learning_rate: 0.5
labels: [-1, 1]
C: 1
