"""The written form of classes, tiers and constraints.

A class is a bundle ``[+high,-back]``, its complement ``[^+high,-back]``, or a list ``{i e}``.
A constraint is ``*`` and its classes, then perhaps ``unless identical`` or ``within 1 [-syll]``.
"""

import re
import unicodedata
from collections.abc import Sequence

from tsl.classes import class_name, list_name
from tsl.constraints import Constraint, Reach
from tsl.errors import InputError
from tsl.inventory import EDGE, EDGE_FEATURES, Inventory, Segments
from tsl.tiers import DEFAULT, Tier, broad_classes, default_tier, named_tier

UNLESS_IDENTICAL = "unless identical"

_SIGNS = str.maketrans("−–", "--")
_BUNDLE = re.compile(r"\[[^\[\]]*\]")
_LIST_END = re.compile(r"(?<=.)\}(?=(\s*)(?:[\[{]|unless\b|within\b|$))")
_WITHIN = re.compile(r"within\s+([0-9]{1,6})\s*(\S.*)")


def parse_class(inventory: Inventory, text: str) -> Segments:
    """The segments that a bundle or a list stands for; ``#`` is among them if the edge is."""
    text = text.strip()
    if text.startswith("{") and text.endswith("}"):
        return _parse_list(inventory, text[1:-1])
    if not (text.startswith("[") and text.endswith("]")):
        raise InputError(f"{text!r} is no class; write a bundle [+high,-back] or a list {{l r}}")
    body = text[1:-1].strip()
    if body.startswith("^"):
        return frozenset(inventory.segments) - _parse_bundle(inventory, body[1:])
    return _parse_bundle(inventory, body)


def _parse_bundle(inventory: Inventory, body: str) -> Segments:
    members = frozenset(inventory.symbols)
    for value in filter(None, map(str.strip, body.split(","))):
        sign, feature = value[0].translate(_SIGNS), value[1:].strip()
        if sign not in "+-":
            raise InputError(f"the feature value {value!r} must begin with + or -")
        if feature in inventory.features:
            members &= inventory.having(sign, feature)
        elif feature in EDGE_FEATURES:
            members = members & {EDGE} if sign == "+" else members - {EDGE}
        else:
            known = ", ".join(inventory.features)
            raise InputError(f"the chart has no feature {feature!r}; it has {known}")
    return members


def _parse_list(inventory: Inventory, body: str) -> Segments:
    spellings = {unicodedata.normalize("NFC", symbol): symbol for symbol in inventory.symbols}
    spellings |= {symbol: symbol for symbol in inventory.symbols}
    members = set()
    for item in body.split():
        for name in [item] if item in spellings else re.findall(r"^,(?=,)|[^,]+", item):
            segment = spellings.get(name) or spellings.get(unicodedata.normalize("NFC", name))
            if segment is None:
                raise InputError(f"the chart has no segment {name!r}; put spaces between segments")
            members.add(segment)
    return frozenset(members)


def parse_tier(inventory: Inventory, text: str) -> Tier:
    """A class, ``default``, ``vowels`` or ``consonants``, then perhaps ``except`` or ``plus``.

    >>> chart = Inventory(("t", "a", "i"), ("syll", "high"), ("-0", "+-", "++"))
    >>> sorted(parse_tier(chart, "vowels except i plus t").segments)
    ['a', 't']
    """
    base, *changes = re.split(r"\s+(except|plus)\s+", text.strip())
    names = {DEFAULT: default_tier(inventory).segments, **broad_classes(inventory)}
    if base.startswith(("+", "-", "−")):
        base = f"[{base}]"
    segments = names[base] if base in names else parse_class(inventory, base)
    for word, listed in zip(changes[::2], changes[1::2], strict=True):
        changed = _parse_list(inventory, listed)
        segments = segments - changed if word == "except" else segments | changed
    segments -= {EDGE}
    if not segments:
        raise InputError(f"the tier {text.strip()} has no segments")
    if base.startswith("[") and not changes and len(segments) < len(inventory.segments):
        return Tier(base, segments)
    return named_tier(inventory, segments)


def parse_constraint(inventory: Inventory, text: str, tier: Tier | None = None) -> Constraint:
    """Read a constraint. On a tier, a bundle means its intersection with the tier.

    >>> chart = Inventory(("t", "a", "i"), ("syll", "high"), ("-0", "+-", "++"))
    >>> parse_constraint(chart, "*[-syll][+wb]").matches("tat")
    [(2, 3)]
    """
    tier = tier or default_tier(inventory)
    rest = text.strip().removeprefix("*")
    names: list[str] = []
    while name := _first_class(inventory, rest := rest.lstrip()):
        names.append(name)
        rest = rest.removeprefix(name)
    rest = " ".join(rest.split())
    within = _WITHIN.fullmatch(rest)
    if not names or not (within or rest in ("", UNLESS_IDENTICAL)):
        raise InputError(
            f"can't read the constraint {text.strip()!r} at {rest!r}; "
            "write classes in a row, as in *[+high][-high] or *{l}{l}"
        )
    visible = tier.segments | {EDGE}
    classes = tuple(parse_class(inventory, name) for name in names)
    # A listed segment that is off the tier is a mistake, which Constraint reports.
    classes = tuple(
        members if name.startswith("{") else members & visible
        for name, members in zip(names, classes, strict=True)
    )
    reach = Reach(int(within[1]), parse_class(inventory, within[2]) - {EDGE}) if within else None
    written = f"*{''.join(names)} {rest}".rstrip()
    return Constraint(tier, classes, written, rest == UNLESS_IDENTICAL, reach)


def _first_class(inventory: Inventory, text: str) -> str | None:
    """The bundle or the list that the text begins with."""
    if not text.startswith("{"):
        bundle = _BUNDLE.match(text)
        return bundle[0] if bundle else None
    # A segment's name may hold a brace (SAMPA's { and }), so a list ends only where a class,
    # a condition or the end of the text follows, and never with a whole segment before a space.
    for end in _LIST_END.finditer(text):
        if not (end[1] and text[1 : end.end()].rsplit(maxsplit=1)[-1] in inventory.codes):
            return text[: end.end()]
    return None


def named_constraint(
    inventory: Inventory,
    tier: Tier,
    classes: Sequence[Segments],
    *,
    unless_identical: bool = False,
    reach: Reach | None = None,
) -> Constraint:
    """The constraint on those sets of segments, written with their shortest names."""
    names = [class_name(inventory, members, tier.segments) for members in classes]
    names[1:-1] = ["[]" if name == "[-wb]" else name for name in names[1:-1]]
    text = "*" + "".join(names)
    if unless_identical:
        text += f" {UNLESS_IDENTICAL}"
    if reach is not None:
        text += f" within {reach.most} {class_name(inventory, reach.counted)}"
    return Constraint(tier, tuple(classes), text, unless_identical, reach)


def spelled_out(inventory: Inventory, constraint: Constraint) -> str:
    """A constraint's classes as lists of segments, for readers who won't decode a bundle."""
    parts = []
    for members in constraint.classes:
        if members == {EDGE}:
            parts.append(EDGE)
        elif members >= frozenset(inventory.segments):
            parts.append("any or #" if EDGE in members else "any")
        else:
            parts.append(list_name(inventory, members))
    return " ".join(f"({part})" if part.startswith("any") else part for part in parts)
