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
    # It makes the perceptron's update, and only after a mistake. So right rows can be skipped, it takes
    # `update: sign` and the orders that follow mistakes, and float noise is shown, as it decides ties.
    mistakes_only: bool = False
    can_cycle: bool = False  # weights that come again mean that all which follows does
    exact_by_default: bool = False  # its fractions stay short
    free_weights: bool = True  # they can be set by hand, and carried over to other samples
    soft_targets: bool = False  # it takes targets between the labels
    outputs_learn_together: bool = False  # so they have one explanation and one outcome
    is_network: bool = False  # its Neurons are layers, and its outputs are smooth
    picks_largest_z: bool = False  # each class has a neuron, and only the largest z counts, even in training
    weighs_rows: bool = False  # its Neurons hold an α for each row, in place of a weight for each input
    has_margins: bool = False  # it keeps the rows outside z = ±1, so those lines are drawn
    views: tuple[str, ...] = ()  # pages of its own, by their names in `views/catalogue.py`
    has_quiz: bool = True  # its steps can be practised, and set as homework
    long_steps: bool = False  # their arithmetic needs a whole column of the screen
    trains_gates: bool = False  # of a circuit
    start_keys: tuple[str, ...] = ("weights", "bias", "form")  # the form's fields for where it starts
    defaults: dict[str, str] = {}  # that differ from the usual, as in {"max_epochs": "1"}
    refuses: dict[str, str] = {}  # each setting that it cannot take, with the reason

    @property
    def has_plain_neurons(self) -> bool:
        """Whether each output is one neuron that learns alone, with a weight for each input."""
        return not (self.outputs_learn_together or self.weighs_rows)

    @property
    def takes_dead_band(self) -> bool:
        return self.mistakes_only and not self.picks_largest_z

    @property
    def watches_loss(self) -> bool:
        return self.convergence is Convergence.TOLERANCE
