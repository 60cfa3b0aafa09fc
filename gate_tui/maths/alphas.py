"""A number α for each row of the samples."""

from msgspec import Struct

from gate_tui.maths.numbers import Number

_BLOCK = 256


class Alphas(Struct, frozen=True, eq=False):
    """One neuron's α for each row, in blocks, so that changing one does not copy them all."""

    blocks: tuple[tuple[Number, ...], ...]

    @classmethod
    def of(cls, values: list[Number]) -> "Alphas":
        return cls(tuple(tuple(values[start : start + _BLOCK]) for start in range(0, len(values), _BLOCK)))

    def __getitem__(self, row: int) -> Number:
        return self.blocks[row // _BLOCK][row % _BLOCK]

    def support(self) -> list[int]:
        """The rows whose α is not 0."""
        return [
            index * _BLOCK + place
            for index, block in enumerate(self.blocks)
            if any(block)
            for place, alpha in enumerate(block)
            if alpha
        ]

    def with_value(self, row: int, alpha: Number) -> "Alphas":
        index, place = divmod(row, _BLOCK)
        block = self.blocks[index]
        return Alphas(
            (*self.blocks[:index], (*block[:place], alpha, *block[place + 1 :]), *self.blocks[index + 1 :])
        )
