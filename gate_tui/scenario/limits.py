"""How much a scenario may ask for. docs/limits.md lists these."""

FILE_BYTES = 4_000_000
NESTING = 12
VALUES = 150_000  # in a YAML file, with aliases expanded
TABLE_ROWS = 20_000
TABLE_CELLS = 1_200_000  # room for 12 inputs and 256 outputs
INPUT_CELLS = 150_000
SPREAD_CELLS = 20_000_000  # that an exported table's don't-care inputs stand for
INPUTS = 1_000
GATE_INPUTS = 12
OUTPUTS = 256
CIRCUIT_GATES = 20
EXPRESSION_LENGTH = 30_000  # of all in a scenario
FEATURES = 100
FEATURE_CELLS = 500_000
NAME_LENGTH = 200
DESCRIPTION_LENGTH = 2_000
DIGITS = 100
EXPONENT = 308
MAX_EPOCHS = 1_000_000
SEED = 2**32 - 1
CHANGES = 1_000
LAST_STEP = 100_000_000  # that a change or a go-to may name
EXACT_CELLS = 50_000  # up to here `arithmetic: auto` is exact
DENOMINATOR_DIGITS = 500  # of the common denominator, in exact arithmetic
