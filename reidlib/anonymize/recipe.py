"""A recipe: steps in order, with the hierarchies that they need. It holds no rows and no random numbers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, Literal

import yaml

from reidlib.anonymize.step import Step
from reidlib.data.hierarchy import Hierarchy
from reidlib.problems import InputError, Problem, refusal, require_choice

VERSION = 1
MAX_STEPS = 200
MAX_MEGABYTES = 20
_MAX_DEPTH = 8
_KEYS = ("recipe_version", "starts_from", "steps", "hierarchies")

Start = Literal["raw", "anon"]


@dataclass(frozen=True)
class Recipe:
    """`starts_from` says whether the steps are meant for the original table or go on top of an existing release."""

    steps: Sequence[Step] = ()
    hierarchies: Mapping[str, Hierarchy] = field(default_factory=dict)
    starts_from: Start = "raw"

    def __post_init__(self) -> None:
        require_choice("starts_from", self.starts_from, ("raw", "anon"))
        if len(self.steps) > MAX_STEPS:
            raise refusal("recipe_too_long", limit=MAX_STEPS)
        object.__setattr__(self, "steps", _with_ids(self.steps))
        needed = [step.columns[0] for step in self.steps if step.kind == "hierarchy"]
        object.__setattr__(self, "hierarchies", {c: self.hierarchies[c] for c in needed if c in self.hierarchies})

    def to_dict(self) -> dict[str, Any]:
        """Return the recipe as plain JSON values."""
        return {
            "recipe_version": VERSION,
            "starts_from": self.starts_from,
            "steps": [step.to_dict() for step in self.steps],
            "hierarchies": {name: [list(path) for path in tree.paths] for name, tree in self.hierarchies.items()},
        }

    @classmethod
    def from_dict(cls, content: Any, name: str = "recipe") -> Recipe:
        """Read what `to_dict` wrote. `name` is the file that a refusal names."""
        if not isinstance(content, Mapping):
            raise refusal("recipe_not_a_recipe", file=name)
        version = str(content.get("recipe_version"))
        if version != str(VERSION):
            is_newer = version.isascii() and version.isdigit() and version.strip("0") != ""
            raise refusal("recipe_newer" if is_newer else "recipe_not_a_recipe", file=name, version=version[:20])
        if not isinstance(content.get("steps"), list):
            raise refusal("recipe_not_a_recipe", file=name)
        if unknown := [str(key)[:80] for key in content if key not in _KEYS]:
            raise refusal("recipe_key_unknown", file=name, keys=unknown, known=list(_KEYS))
        if len(content["steps"]) > MAX_STEPS:
            raise refusal("recipe_too_long", limit=MAX_STEPS)
        hierarchies = _read_hierarchies(content.get("hierarchies") or {}, name)
        return cls(_read_steps(content["steps"], name), hierarchies, content.get("starts_from", "raw"))

    def to_yaml(self) -> str:
        return yaml.dump(
            self.to_dict(), Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=120
        )

    @classmethod
    def from_yaml(cls, text: str | bytes, name: str = "recipe") -> Recipe:
        """Read what `to_yaml` wrote, or the same written by hand."""
        if len(text) > MAX_MEGABYTES * 2**20:
            raise refusal("recipe_too_large", file=name, limit=MAX_MEGABYTES)
        # This loader leaves every value as text, so that a column named `no` or a code like `007` stays as written.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        try:
            _check_shape(yaml.parse(text, loader), name)
            _check_keys(yaml.compose(text, loader), name)
            content = yaml.load(text, loader)
        except (yaml.YAMLError, UnicodeError) as error:
            mark = getattr(error, "problem_mark", None)
            raise refusal("recipe_not_yaml", file=name, line=mark.line + 1 if mark else 1) from None
        return cls.from_dict(content, name)

    @classmethod
    def read(cls, path: str | Path) -> Recipe:
        """Read a recipe file."""
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_MEGABYTES * 2**20 + 1)
        except OSError:
            raise refusal("recipe_unreadable", file=str(path)) from None
        return cls.from_yaml(data, Path(path).name)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _with_ids(steps: Sequence[Step]) -> tuple[Step, ...]:
    given = [step.id for step in steps if step.id]
    if repeated := sorted({name for name in given if given.count(name) > 1}):
        raise refusal("recipe_id_repeated", ids=repeated)
    taken, named = set(given), []
    for step in steps:
        if not step.id:
            stem = f"{step.kind} {step.columns[0]}" if len(step.columns) == 1 else step.kind
            names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
            step = replace(step, id=next(name for name in names if name not in taken))
            taken.add(step.id)
        named.append(step)
    return tuple(named)


def _check_shape(events: Any, name: str) -> None:
    """Refuse aliases and deep nesting, with which a small file can exhaust the memory or the stack."""
    depth = 0
    for event in events:
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            raise refusal("recipe_too_intricate", file=name, line=event.start_mark.line + 1)


def _check_keys(node: yaml.Node | None, name: str) -> None:
    """Refuse a key that is given twice. YAML would keep the last, and so leave steps out without a word."""
    if isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if str(key.value) in seen:
                raise refusal("recipe_key_repeated", file=name, line=key.start_mark.line + 1)
            seen.add(str(key.value))
            _check_keys(value, name)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check_keys(item, name)


def _read_steps(entries: list[Any], name: str) -> list[Step]:
    steps, problems = [], []
    for number, entry in enumerate(entries, start=1):
        try:
            if not isinstance(entry, Mapping) or "step" not in entry or not isinstance(entry.get("id", ""), str):
                raise refusal("step_not_a_step")
            settings = {key: value for key, value in entry.items() if key not in ("step", "columns", "id")}
            steps.append(Step(entry["step"], entry.get("columns", ()), settings, entry.get("id", "")))
        except InputError as error:
            problems += [Problem("recipe_step", file=name, number=number, cause=cause) for cause in error.problems]
    if problems:
        raise InputError(*problems[:10])
    return steps


def _read_hierarchies(entries: Any, name: str) -> dict[str, Hierarchy]:
    def is_list(value: Any, of: type) -> bool:
        return isinstance(value, list) and bool(value) and all(isinstance(item, of) for item in value)

    if not isinstance(entries, Mapping) or not all(
        is_list(paths, list) and all(is_list(path, str) for path in paths) for paths in entries.values()
    ):
        raise refusal("recipe_hierarchies", file=name)
    return {str(column): Hierarchy.from_rows(paths, name) for column, paths in entries.items()}
