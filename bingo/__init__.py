"""Bingo cards, patterns and games on a C core. The public names are those in `__all__`."""

import os
import sys

__version__ = "1.3.0"
__all__ = [
    "BingoError",
    "Card",
    "Deck",
    "Game",
    "IntList",
    "Odds",
    "Pattern",
    "Programme",
    "Win",
    "exact_odds",
    "linux_calls",
    "simulated_odds",
]

# The LINUX game starts through this module, so nothing else loads until it is named.
_HOMES = {
    "BingoError": "errors",
    "Card": "model.card",
    "Deck": "model.deck",
    "Game": "model.game",
    "IntList": "_core.linux",
    "Odds": "model.odds",
    "Pattern": "model.pattern",
    "Programme": "model.programme",
    "Win": "model.game",
    "exact_odds": "model.odds",
    "linux_calls": "_core.linux",
    "simulated_odds": "model.odds",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bingo._core.linux import IntList, linux_calls
    from bingo.errors import BingoError
    from bingo.model.card import Card
    from bingo.model.deck import Deck
    from bingo.model.game import Game, Win
    from bingo.model.odds import Odds, exact_odds, simulated_odds
    from bingo.model.pattern import Pattern
    from bingo.model.programme import Programme
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'bingo' has no attribute {name!r}")
        return getattr(__import__(f"bingo.{_HOMES[name]}", fromlist=[name]), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


# In a checkout, `make` installs dependencies here. They go ahead of the system's, which
# on Debian include a cffi backend too old for them.
_ROOT = os.path.dirname(os.path.dirname(__file__))
_FLAGS = getattr(sys, "abiflags", "")  # t, if free-threaded
_CHECKOUT_PACKAGES = (
    f"{_ROOT}/.venv/{sys.implementation.cache_tag}{_FLAGS}"
    f"/lib/python{sys.version_info.major}.{sys.version_info.minor}{_FLAGS}/site-packages"
)
if _CHECKOUT_PACKAGES not in sys.path and os.path.isdir(_CHECKOUT_PACKAGES):
    sys.path.insert(1, _CHECKOUT_PACKAGES)
