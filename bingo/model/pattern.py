"""A pattern: the shapes that win."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from bingo._core.checker import Rule, ticket_shape
from bingo.errors import UsageError
from bingo.language import tr, tr_count, tr_later
from bingo.model.grid import Grid, Shape
from bingo.model.shapes import NAMES, SYNONYMS, Recipe
from bingo.model.variant import BALLS_BY_GRID, Variant, Words, ball_variant
from bingo.text import listed, quoted

MAX_SHAPES = 1000


class Pattern:
    """Immutable shapes of (row, column) cells, counted from 0. Completing any one wins.

    It is for square cards of `size`, or for the cards of the game with that many `balls`.
    With a `rule`, what wins depends on the ticket, and the shapes are only examples to show.
    """

    __slots__ = ("_masks", "_name", "_recipe", "_rule", "_shapes", "_variant")

    def __init__(
        self,
        shapes: Iterable[Iterable[tuple[int, int]]],
        *,
        size: int = 5,
        name: str = "custom",
        balls: int | None = None,
        rule: Rule | None = None,
    ) -> None:
        self._shapes = tuple(dict.fromkeys(map(frozenset, shapes)))
        self._variant = _variant(size, balls)
        self._name = name
        self._rule = rule
        if not 1 <= len(self._shapes) <= MAX_SHAPES:
            raise UsageError(f"a pattern has from 1 to {MAX_SHAPES:,} shapes")
        cells = set(self.grid.positions)
        if not all(shape and shape <= cells for shape in self._shapes):
            raise UsageError(f"each shape needs cells, all on a {self.grid} card")
        if rule and not self._variant.blanks:
            raise UsageError(f"{name} is for 90-ball tickets")
        if not rule and any(_could_be_blank(shape, self._variant) for shape in self._shapes):
            raise UsageError(
                "a ticket could be blank in every cell of a shape:"
                f" each needs a whole column, or {self._variant.blanks + 1} cells of one row"
            )
        self._masks = tuple(map(self.grid.mask, self._shapes))
        self._recipe: Recipe | None = None

    @classmethod
    def on_grid(
        cls, grid: Grid, shapes: Iterable[Shape], name: str, rule: Rule | None = None
    ) -> Self:
        return cls(shapes, name=name, balls=BALLS_BY_GRID[grid].balls, rule=rule)

    @classmethod
    def from_name(cls, name: str, *, size: int = 5, balls: int | None = None) -> Self:
        """A built-in pattern, such as "line" or "blackout"."""
        variant, key = _variant(size, balls), name.lower().replace(" ", "-")
        if recipe := _recipe(key, variant):
            return cls.on_grid(variant.grid, recipe.shapes, key, recipe.rule)
        choices = ", ".join(variant.patterns)
        if key in NAMES:
            raise UsageError(
                tr(
                    "the pattern {name} does not fit a {rows} by {columns} card: try {choices}",
                    name=name,
                    rows=variant.grid.rows,
                    columns=variant.grid.columns,
                    choices=choices,
                )
            )
        raise UsageError(
            tr("no pattern is called {name}: try {choices}", name=quoted(name), choices=choices)
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """A pattern drawn in a text file, with X for a cell of a shape and . for the others."""
        from bingo.formats import patternfile

        drawn = patternfile.load(path)
        return cls.on_grid(drawn.grid, drawn.shapes, drawn.name)

    @property
    def name(self) -> str:
        return self._name

    @property
    def grid(self) -> Grid:
        return self._variant.grid

    @property
    def size(self) -> int:
        return self.grid.rows

    @property
    def shapes(self) -> tuple[frozenset[tuple[int, int]], ...]:
        return self._shapes

    @property
    def masks(self) -> list[int]:
        return list(self._masks)

    @property
    def rule(self) -> Rule | None:
        return self._rule

    @property
    def goal(self) -> list[int] | Rule:
        """What the batch checker looks for."""
        return self._rule or self.masks

    def masks_on(self, called_at: Mapping[int, int]) -> list[int]:
        """What wins on one card, given when each cell that has a label is called, or NEVER."""
        return [ticket_shape(self._rule, called_at)] if self._rule else self.masks

    def lacking(self, needs: Sequence[str], limit: int) -> str:
        """What a card needs, in words. No call is named where any would do."""
        if self._rule is Rule.ANY_FIVE:
            return tr_count("{count} more number", "{count} more numbers", len(needs))
        return listed(needs, limit)

    @property
    def numbered_shapes(self) -> list[list[int]]:
        return list(map(self.grid.numbers, self._shapes))

    @property
    def recipe(self) -> Recipe:
        """What to tell people about it. A drawing may share a built-in pattern's name."""
        self._recipe = self._recipe or self._find_recipe()
        return self._recipe

    def _find_recipe(self) -> Recipe:
        recipe = _recipe(self._name, self._variant)
        if recipe and _meaning(recipe) == _meaning(self):
            return recipe
        title = self._name.replace("-", " ").replace("_", " ")
        return Recipe("", tr_later("as drawn"), self._shapes, title[:1].upper() + title[1:])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Pattern)
            and self.grid == other.grid
            and _meaning(self) == _meaning(other)
        )

    def __hash__(self) -> int:
        return hash(_meaning(self))

    def __repr__(self) -> str:
        return f"<Pattern {self._name!r} for {self.grid}>"


def fitted(pattern: Pattern | str, variant: Variant) -> Pattern:
    """The pattern, or the built-in of that name, if it is for the cards of `variant`."""
    if isinstance(pattern, str):
        return Pattern.from_name(pattern, size=variant.grid.rows, balls=variant.balls)
    if pattern.grid != variant.grid:
        raise UsageError(
            f"the pattern {pattern.name} is {pattern.grid},"
            f" so it does not fit a {variant.grid} card"
        )
    return pattern


def built_in(variant: Variant) -> dict[str, Pattern]:
    return {name: fitted(name, variant) for name in variant.patterns}


def _meaning(pattern: Pattern | Recipe) -> Rule | frozenset[Shape]:
    return pattern.rule or frozenset(pattern.shapes)


def _variant(size: int, balls: int | None) -> Variant:
    return Words.of(size, ()) if balls is None else ball_variant(balls, None if size == 5 else size)


def _recipe(name: str, variant: Variant) -> Recipe | None:
    if name in SYNONYMS and SYNONYMS[name] in variant.patterns:
        title = tr_later("Blackout") if name == "blackout" else tr_later("Full house")
        return variant.patterns[SYNONYMS[name]]._replace(english_title=title)
    return variant.patterns.get(name)


def _could_be_blank(shape: Shape, variant: Variant) -> bool:
    in_rows, in_columns = (Counter(line).values() for line in zip(*shape, strict=True))
    return max(in_rows) <= variant.blanks and max(in_columns) < variant.grid.rows
