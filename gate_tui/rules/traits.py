"""What is true of a rule. The rest of the program goes by these facts, and never by a rule's name."""

from enum import Enum, auto

from msgspec import Struct


class Convergence(Enum):
    CLEAN_EPOCH = auto()  # an epoch has no mistake, and every row is right
    TOLERANCE = auto()  # it has all but stopped moving; such a rule takes `tolerance`, and shows its loss
    NEVER = auto()  # it runs for `max_epochs`


class Traits(Struct, frozen=True, kw_only=True):
    """Each default is safe for any rule with one neuron an output."""

    convergence: Convergence = Convergence.NEVER
    # It makes the perceptron's update, and only after a mistake. So it takes `update: sign` and
    # `order: restart`, a cycle can be proved, the convergence theorem holds, and float noise is shown, as it
    # decides ties.
    mistakes_only: bool = False
    skips_right_rows: bool = False  # a row that it gets right changes nothing, not even its memory
    exact_by_default: bool = False  # its fractions stay short
    why_not_exact: str = ""  # if it needs floats
    free_weights: bool = True  # they can be set by hand, and carried over to other samples
    soft_targets: bool = False  # it takes targets between the labels
    outputs_learn_together: bool = False  # so they have one explanation and one outcome
    has_margins: bool = False  # it keeps the rows outside z = ±1, so those lines are drawn
    views: tuple[str, ...] = ()  # pages of its own, by their names in `views/catalogue.py`
    has_quiz: bool = True  # its steps can be practised, and set as homework
    long_steps: bool = False  # their arithmetic needs a whole column of the screen
    trains_gates: bool = False  # of a circuit
    start_keys: tuple[str, ...] = ("weights", "bias", "form")  # the form's fields for where it starts
    defaults: dict[str, str] = {}  # that differ from the usual, as in {"max_epochs": "1"}
    refuses: dict[str, str] = {}  # each setting that it cannot take, with the reason

    @property
    def watches_loss(self) -> bool:
        return self.convergence is Convergence.TOLERANCE
