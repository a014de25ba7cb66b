"""The calls of one game, in order."""

from collections.abc import Iterable, Iterator

from bingo.errors import UsageError
from bingo.language import tr
from bingo.model.table import MAX_LABELS
from bingo.model.variant import Label, Variant
from bingo.text import quoted


class RepeatError(UsageError):
    def __init__(self, name: str, earlier: int) -> None:
        super().__init__(
            tr("{call} was already called, as call {number}", call=name, number=earlier)
        )
        self.name, self.earlier = name, earlier


class Calls:
    """Each call is any number of labels that the variant allows. No label is called twice."""

    def __init__(self, variant: Variant, labels: Iterable[Label] = ()) -> None:
        self._variant = variant
        self._calls: list[tuple[Label, ...]] = []
        self._places: dict[Label, int] = {}
        for label in labels:
            self.add([label])

    def add(self, labels: Iterable[Label]) -> list[Label]:
        """Make a call, and return the key of each of its labels."""
        call, place = tuple(labels), len(self._calls) + 1
        places: dict[Label, int] = {}
        for label in call:
            self._variant.check_call(label)
            key = self._variant.key_of(label)
            if earlier := self._places.get(key) or places.get(key):
                raise RepeatError(quoted(self._variant.call_name(label)), earlier)
            places[key] = place
        if place > MAX_LABELS:
            raise UsageError(f"a game can have at most {MAX_LABELS:,} calls")
        self._calls.append(call)
        self._places.update(places)
        return list(places)

    def pop(self) -> list[Label]:
        """Take back the last call, and return its keys."""
        if not self._calls:
            raise UsageError(tr("there is no call to undo"))
        keys = list(map(self._variant.key_of, self._calls.pop()))
        for key in keys:
            del self._places[key]
        return keys

    @property
    def labels(self) -> list[Label]:
        return [label for call in self._calls for label in call]

    def __iter__(self) -> Iterator[tuple[Label, ...]]:
        return iter(self._calls)

    def __len__(self) -> int:
        return len(self._calls)
