"""House rules as dotted keys, such as `kow.command_value`, laid over the shipped tables."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import UnionType
from typing import Any, TypeGuard, Union, get_args, get_origin

import msgspec
from msgspec import Struct, structs

from rules.armies.army import Unreadable
from rules.house.dice_tables import DiceTable, check_the_name, read_dice_table
from rules.house.values import as_plain, read_value
from rules.house.zones import zone_faults
from rules.model.refusal import Refusal
from rules.model.words import clip, fold, listed, nearest, quoted, squash

DICE, TERRAIN = "dice", "terrain"
MAX_OVERRIDES = 1000
_MOST_FAULTS = 15
_NAME = re.compile(r"[^\W_](?:[^\W_]|[ '-]){0,29}")
_MISSING = object()

Path = tuple[str, ...]


def _is_struct(annotation: object) -> TypeGuard[type[Struct]]:
    return isinstance(annotation, type) and issubclass(annotation, Struct)


def _container(annotation: object) -> object:
    """Return the struct or dict type in this annotation, or None if it is a plain value."""
    is_union = get_origin(annotation) in (Union, UnionType)
    for each in get_args(annotation) if is_union else (annotation,):
        if get_origin(each) is dict or _is_struct(each):
            return each
    return None


def _at(tree: object, path: Path) -> object:
    for key in path:
        tree = tree.get(key, _MISSING) if isinstance(tree, dict) else _MISSING
    return tree


def _put(tree: dict[str, object], path: Path, value: object) -> None:
    for key in path[:-1]:
        branch = tree.get(key)
        if not isinstance(branch, dict):
            branch = tree[key] = {}
        tree = branch
    tree[path[-1]] = value


def nested(flat: Mapping[str, object]) -> dict[str, object]:
    """Turn dotted keys into nested mappings: `{"a.b": 1}` becomes `{"a": {"b": 1}}`."""
    tree: dict[str, object] = {}
    for key, value in flat.items():
        _put(tree, tuple(key.split(".")), value)
    return tree


def _leaves(tree: object, path: Path) -> Iterator[tuple[str, object]]:
    if isinstance(tree, dict) and path[:-1] != (DICE,):
        for key, value in tree.items():
            yield from _leaves(value, (*path, key))
    else:
        yield ".".join(path), tree


def is_under(key: str, prefix: str) -> bool:
    """Whether a dotted key is `prefix` or lies within it. Every key is under an empty prefix."""
    return not prefix or key == prefix or key.startswith(prefix + ".")


@dataclass(frozen=True)
class HouseRules:
    """The shipped tables with one server's overrides. Each change returns a new one."""

    shipped: Mapping[str, Struct]  # by game, with the terrain as one more
    overrides: Mapping[str, object] = field(default_factory=dict)
    _built: dict[str, Struct] = field(default_factory=dict, compare=False)

    def touches(self, *games: str) -> bool:
        """Whether any override is for one of these games."""
        return any(key.partition(".")[0] in games for key in self.overrides)

    def tables(self, game: str) -> Any:
        """Return a game's tables with the overrides applied, in that game's own type."""
        if not self.touches(game):
            return self.shipped[game]
        if game not in self._built:
            self._built[game] = msgspec.convert(self._tree[game], type(self.shipped[game]))
        return self._built[game]

    def dice_table(self, typed: str) -> tuple[str, DiceTable] | None:
        """Return the name and rows of the dice table that `typed` names, if there is one."""
        for key, written in self.overrides.items():
            if is_under(key, DICE) and squash(key) in (squash(typed), DICE + squash(typed)):
                return key.partition(".")[2], read_dice_table(written)
        return None

    @cached_property
    def _tree(self) -> dict[str, object]:
        tree: dict[str, object] = as_plain(dict(self.shipped)) | {DICE: {}}
        for key, value in self.overrides.items():
            _put(tree, tuple(key.split(".")), value)
        return tree

    @cached_property
    def values(self) -> dict[str, object]:
        """Every key, with the value in force."""
        return dict(_leaves(self._tree, ()))

    def usual(self) -> "HouseRules":
        """Return the rules with no overrides."""
        return HouseRules(self.shipped)

    def _step(self, path: Path, annotation: object, typed: str) -> tuple[Path, object]:
        """Go down from `path` to its part called `typed`. Return the new path and its type."""
        container = _container(annotation)
        if not path:
            known: dict[str, object] = {game: type(t) for game, t in self.shipped.items()}
            known[DICE] = dict[str, Any]
        elif _is_struct(container):
            known = {each.name: each.type for each in structs.fields(container)}
        elif get_origin(container) is dict:
            entries = _at(self._tree, path)
            names = {squash(name): name for name in entries} if isinstance(entries, dict) else {}
            if squash(typed) not in names and not _NAME.fullmatch(fold(typed)):
                raise Unreadable("a name takes up to 30 letters, digits, spaces and hyphens")
            return (*path, names.get(squash(typed), fold(typed))), get_args(container)[1]
        else:
            raise Unreadable(f"{'.'.join(path)} has no parts, and is set whole")
        spellings = {squash(name): name for name in known}
        if squash(typed) not in spellings:
            likely = nearest(typed, spellings)
            raise Unreadable(
                f"there is no {quoted(typed)}; did you mean {likely}?"
                f" The keys there are {listed(known)}"
            )
        return (*path, spellings[squash(typed)]), known[spellings[squash(typed)]]

    def resolve(self, key: str, path: Path = (), annotation: object = None) -> tuple[Path, object]:
        """Follow a dotted key down from `path`. Return the path as stored, and its type."""
        for part in key.split("."):
            path, annotation = self._step(path, annotation, part.strip())
        return path, annotation

    def find(self, typed: str) -> tuple[str, object]:
        """Return the stored spelling of a key and its type, or refuse an unknown key."""
        try:
            path, annotation = self.resolve(typed)
            if _at(self._tree, path) is _MISSING:
                raise Unreadable("nothing has that name")
        except Unreadable as fault:
            raise Refusal(f"{quoted(typed)}: {fault}.", "/house-rules show key:kow") from None
        return ".".join(path), annotation

    def _read(
        self, path: Path, annotation: object, value: object, faults: list[str]
    ) -> Iterator[tuple[str, object]]:
        """Yield each dotted key in `value` with its checked value. Mistakes go in `faults`."""
        if path[:-1] == (DICE,):
            check_the_name(path[1])
            yield ".".join(path), read_dice_table(value).as_written
        elif isinstance(value, dict) and (not path or _container(annotation)):
            self._check_it_is_whole(path, annotation, value)
            for key, part in value.items():
                try:
                    yield from self._read(*self.resolve(key, path, annotation), part, faults)
                except Unreadable as fault:
                    faults.append(f"{clip('.'.join((*path, key)), 80)}: {fault}")
        else:
            yield ".".join(path), read_value(value, annotation)

    def _check_it_is_whole(
        self, path: Path, annotation: object, value: Mapping[str, object]
    ) -> None:
        container = _container(annotation)
        if _is_struct(container) and not isinstance(_at(self._tree, path), dict):
            required = [each.name for each in structs.fields(container) if each.required]
            given = {squash(key.partition(".")[0]) for key in value}
            if missing := [name for name in required if squash(name) not in given]:
                raise Unreadable(f"a new one also needs {listed(missing)}")

    def changed(self, document: object) -> "HouseRules":
        """Return the rules with these keys, nested or dotted, set. A refusal names each fault."""
        if not isinstance(document, dict):
            raise Refusal("House rules are keys with their values.", "kow: {command_value: 8}")
        faults: list[str] = []
        overrides = dict(self.overrides)
        usual = self.usual().values
        for key, value in self._read((), None, document, faults):
            overrides = {
                k: v for k, v in overrides.items() if not (is_under(k, key) or is_under(key, k))
            }
            if usual.get(key, _MISSING) != value:
                overrides[key] = value
            if len(overrides) > MAX_OVERRIDES:
                raise Refusal(
                    f"A server takes {MAX_OVERRIDES:,} house rules at most.", "/house-rules reset"
                )
        return self._checked(overrides, faults)

    def without(self, prefix: str) -> "HouseRules":
        """Return the rules with every override under `prefix` taken away."""
        return self._checked(
            {k: v for k, v in self.overrides.items() if not is_under(k, prefix)}, []
        )

    def _zone_faults(self) -> list[str]:
        return list(zone_faults({game: as_plain(self.tables(game)) for game in self.shipped}))

    def _checked(self, overrides: Mapping[str, object], faults: list[str]) -> "HouseRules":
        rules = HouseRules(self.shipped, overrides)
        if not faults:
            for game in self.shipped:
                try:
                    rules.tables(game)
                except msgspec.ValidationError as error:
                    faults.append(_explained(game, str(error), overrides))
        if not faults:
            # One that was stored before zones were checked does not stand in the way of others.
            stored = set(self._zone_faults())
            faults += [fault for fault in rules._zone_faults() if fault not in stored]
        if faults:
            shown = faults[:_MOST_FAULTS]
            if len(faults) > _MOST_FAULTS:
                shown.append(f"and {len(faults) - _MOST_FAULTS} more")
            raise Refusal(
                "I cannot use that, so nothing has changed.", self._example_for(faults[0]), shown
            )
        return rules

    def _example_for(self, fault: str) -> str:
        """Return a command that works, for the key nearest to the one that this fault names."""
        key = fault.partition(":")[0]
        if is_under(key, DICE):
            return "/house-rules set key:dice.weather value:Rain, Fog, Sun"
        numbers = {k: v for k, v in self.values.items() if type(v) in (int, float)}
        if key in self.values and key not in numbers:
            return f"/house-rules show key:{key}"
        same_game = {squash(k): k for k in numbers if is_under(k, key.partition(".")[0])}
        likeliest = nearest(key, same_game or {squash(k): k for k in numbers})
        return f"/house-rules set key:{likeliest} value:{numbers[likeliest]}"


def _explained(game: str, error: str, overrides: Mapping[str, object]) -> str:
    missing = re.fullmatch(r"Object missing required field `(\w+)` - at `\$\.(\w+).*", error)
    if missing is None:
        return f"{game}: {error.partition(' - at ')[0]}"
    keys = [key for key in overrides if is_under(key, f"{game}.{missing[2]}")] or [game]
    entry = keys[-1].rpartition(".")[0]
    return f"{entry}: it also needs {missing[1]}. A new entry is given whole, as {{key: value, …}}"
