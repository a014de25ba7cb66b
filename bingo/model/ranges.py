"""A set of card numbers, kept as its runs."""

import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Ranges:
    runs: tuple[range, ...]  # ascending, with gaps between them

    @classmethod
    def merged(cls, spans: Iterable[range]) -> Self:
        runs: list[range] = []
        for span in sorted(spans, key=lambda span: span.start):
            if runs and span.start <= runs[-1].stop:
                runs[-1] = range(runs[-1].start, max(runs[-1].stop, span.stop))
            else:
                runs.append(span)
        return cls(tuple(runs))

    @classmethod
    def of(cls, numbers: Iterable[int]) -> Self:
        return cls.merged(range(number, number + 1) for number in numbers)

    def slice(self, start: int, count: int) -> list[int]:
        """`count` numbers, after the first `start` of them."""
        numbers: list[int] = []
        for run in self.runs:
            numbers += run[start : start + count - len(numbers)]
            start = max(0, start - len(run))
        return numbers

    def __contains__(self, number: int) -> bool:
        index = bisect.bisect(self.runs, number, key=lambda run: run.start)
        return index > 0 and number in self.runs[index - 1]

    def __iter__(self) -> Iterator[int]:
        return (number for run in self.runs for number in run)

    def __len__(self) -> int:
        return sum(map(len, self.runs))

    def __str__(self) -> str:
        return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in self.runs)
