"""JSON Schema for declared types."""

import ast
import inspect
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from tilesight.base.messages.text import Text
from tilesight.base.schema import ALWAYS, JSON_TEXT, SPARSE, AtMost, DocumentedAs, Json, Range
from tilesight.base.schema.declaring import DECLARED, NO_DEFAULT, Field, flat_fields, form_of, mark, marks_of

REFERENCES = "#/components/schemas/"
NULL = {"type": "null"}

_SCALARS = {str: "string", Text: "string", bool: "boolean", int: "integer", float: "number", NoneType: "null"}
_HAVE_LENGTH = ("string", "array", "object")


class Schemas:
    """Gathers every declared class that requests and replies refer to."""

    def __init__(self) -> None:
        self._classes: dict[str, type] = {}
        self._objects: dict[str, Json] = {}
        self._is_sent: dict[str, bool] = {}

    def by_name(self) -> dict[str, Json]:
        return dict(sorted(self._objects.items()))

    def of(self, kind: Any, *, is_sent: bool) -> Json:
        """The schema of a type in a request, if it `is_sent`, or else in a reply."""
        if marks := marks_of(kind):
            return self._marked(kind.__origin__, marks, is_sent)
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Literal:
            return {"type": _SCALARS[type(parts[0])], "enum": list(parts)}
        if origin in (Union, UnionType):
            found = [self.of(part, is_sent=is_sent) for part in parts]
            options = [option for each in found for option in each.get("anyOf", [each])]
            unique = [option for place, option in enumerate(options) if option not in options[:place]]
            return {} if {} in unique else {"anyOf": unique} if unique[1:] else unique[0]
        if origin in (list, tuple, Sequence):
            length = {"length": len(parts)} if origin is tuple and parts[-1] is not ... else {}
            return {"type": "array", "items": self.of(parts[0], is_sent=is_sent), **length}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(parts[1], is_sent=is_sent) or True}
        if kind in _SCALARS:
            return {"type": _SCALARS[kind]}
        if form := form_of(kind):
            return self.of(form, is_sent=is_sent)
        if kind in DECLARED:
            return self._reference(kind, is_sent)
        if kind in (Any, object):
            return {}
        raise TypeError(f"{kind} has no @schema and no json_form")

    def fields(self, cls: type, *, is_sent: bool) -> Json:
        """The schema of a declared class itself."""
        fields = list(flat_fields(cls))
        made = {"type": "object", "properties": {each.key: self._field(each, is_sent) for each in fields}}
        required = [each.key for each in fields if _is_required(each, is_sent)]
        return made | _described(_summary(cls)) | ({"required": required} if required else {})

    def _marked(self, kind: Any, marks: Sequence[Any], is_sent: bool) -> Json:
        documented = mark(marks, DocumentedAs)
        made = self.of(documented.value if documented else kind, is_sent=is_sent)
        if JSON_TEXT in marks:
            made = {"anyOf": [{"type": "string"}, *made.get("anyOf", [made])]}
        for option in made.get("anyOf", [made]) if is_sent else ():
            if (bounds := mark(marks, Range)) and option.get("type") in ("integer", "number"):
                option["range"] = (bounds.low, bounds.high)
            if (most := mark(marks, AtMost)) and option.get("type") in _HAVE_LENGTH:
                option["most"] = most.value
        return made | _described(mark(marks, str))

    def _field(self, field: Field, is_sent: bool) -> Json:
        made = self.of(field.type, is_sent=is_sent)
        words = [_field_docs(field.owner).get(field.attribute) or made.get("description"), *_limits(made)]
        return made | _described(" ".join(filter(None, words)))

    def _reference(self, cls: type, is_sent: bool) -> Json:
        name = DECLARED[cls].name
        if self._classes.setdefault(name, cls) is not cls:
            raise TypeError(f"{cls} and {self._classes[name]} are both declared as {name}")
        # One that is both sent and received is described as it is sent, which promises less.
        if name not in self._is_sent or is_sent > self._is_sent[name]:
            self._is_sent[name] = is_sent
            self._objects[name] = self.fields(cls, is_sent=is_sent)
        return {"$ref": REFERENCES + name}


def _limits(made: Json) -> Iterable[str]:
    """Takes them out, to be said in words: a generated client with bounds in it could not outlive them."""
    for option in made.get("anyOf", [made]):
        if bounds := option.pop("range", None):
            yield f"From {bounds[0]} to {bounds[1]}."
        if most := option.pop("most", None):
            yield f"At most {most} {'characters' if option['type'] == 'string' else 'items'}."
        if "items" in option:
            yield from _limits(option["items"])


def _is_required(field: Field, is_sent: bool) -> bool:
    if ALWAYS in field.marks or not is_sent:
        return SPARSE not in field.marks
    return field.default is NO_DEFAULT and NoneType not in get_args(_bare(field.type))


def _bare(kind: Any) -> Any:
    return kind.__origin__ if marks_of(kind) else kind


def _described(words: str | None) -> Json:
    return {"description": " ".join(words.split())} if words else {}


def _summary(cls: type) -> str | None:
    """The first paragraph of the docstring that its author wrote."""
    source = _source(cls)
    return (ast.get_docstring(source) or "").partition("\n\n")[0] if source else None


@cache
def _field_docs(cls: type) -> dict[str, str]:
    """The string under each field, and each property's docstring."""
    source = _source(cls)
    docs = {
        f.name: f.metadata.get("description", "") for f in getattr(cls, "__dataclass_fields__", {}).values()
    }
    for node, after in pairwise([*source.body, None] if source else []):
        match node, after:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(words))):
                docs[name] = words
            case ast.FunctionDef(name=name) as function, _:
                docs[name] = (ast.get_docstring(function) or "").partition("\n\n")[0]
    return docs


def _source(cls: type) -> ast.ClassDef | None:
    return _classes_in(cls.__module__).get(cls.__name__)


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
