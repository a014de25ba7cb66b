"""A request is declared once. Its checks, its handler and its TypeScript follow from that."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar, dataclass_transform, get_args, get_type_hints

import msgspec

from bingo.errors import UsageError

Context = TypeVar("Context")
Handler = TypeVar("Handler", bound=Callable[[Any, Any], object])


@dataclass_transform(frozen_default=True, kw_only_default=True)  # Or mypy wants each to say so.
class Request(msgspec.Struct, frozen=True, kw_only=True, tag_field="type"):
    """Each kind gives its `tag`. One that only lends fields to others gives `kw_only`."""


class Requests(Generic[Context]):
    def __init__(self) -> None:
        self.kinds: dict[object, type[Request]] = {}  # by tag
        self.handlers: dict[type[Request], Callable[[Context, Any], Any]] = {}

    def handles(self, handler: Handler) -> Handler:
        """Its second parameter is annotated with its kind of request, or a union of them."""
        _, annotation, _ = get_type_hints(handler).values()
        for kind in get_args(annotation) or [annotation]:
            assert kind.__struct_config__.tag not in (None, *self.kinds), kind
            self.kinds[kind.__struct_config__.tag], self.handlers[kind] = kind, handler
        return handler

    def decode(self, fields: Mapping[str, object]) -> Request:
        tag = fields.get("type")
        if not isinstance(tag, str) or tag not in self.kinds:
            raise not_allowed()
        try:
            return msgspec.convert(fields, self.kinds[tag], builtin_types=[bytes])
        except (msgspec.ValidationError, UnicodeError) as error:
            raise UsageError(f"that {tag} request does not fit: {error}") from None

    def perform(self, context: Context, request: Request) -> Any:
        return self.handlers[type(request)](context, request)


def not_allowed() -> UsageError:
    return UsageError("that is not a request this client can make")
