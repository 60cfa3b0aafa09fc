# Worked by hand, or taken from the sources named and recomputed.
- name: AND with a dead band
  basis: computed; the end agrees with published soft-computing notes
  scenario: {table: [[1, 1, 1], [1, 0, -1], [0, 1, -1], [0, 0, -1]], learning_rate: 1, update: sign, dead_band: 0.2}
  expect: {outcome: converged, epochs: 10, weights: [2, 3], bias: -4}
- name: AND with a wide dead band
  basis: computed
  scenario: {table: [[1, 1, 1], [1, 0, -1], [0, 1, -1], [0, 0, -1]], learning_rate: 1, update: sign, dead_band: 1}
  expect: {outcome: converged, epochs: 16, weights: [4, 5], bias: -7}
- name: The dual form of Li Hang's example
  basis: computed
  scenario: {table: [[3, 3, 1], [4, 3, 1], [1, 1, -1]], model: dual, learning_rate: 1, update: sign, at_zero: mistake, order: restart}
  expect: {outcome: converged, alphas: [2, 0, 5], weights: [1, 1], bias: -3}
- name: One pass, five rows
  basis: seen in Berkeley's CS188 textbook, 9.4, and recomputed
  scenario: {table: [[1, 1, -1], [3, 2, 1], [2, 4, 1], [3, 4, 1], [2, 3, -1]], bias: -1, learning_rate: 1, update: sign, max_epochs: 1}
  expect: {z: [-1, -1, 14, 17, 12], weights: [1, -1], bias: -1}
- name: One multiclass update
  basis: seen in Berkeley's CS188 textbook, 9.4.1, and recomputed
  scenario:
    table: [[-2, 3, 1, c]]
    classes: [a, b, c]
    model: multiclass
    weights: [[-2, 2, 1], [0, 3, 4], [1, 4, -2]]
    learn_bias: false
    learning_rate: 1
    max_epochs: 1
  expect: {z: [[11, 13, 8]], weights: [[-2, 2, 1], [2, 0, 3], [-1, 7, -1]]}
