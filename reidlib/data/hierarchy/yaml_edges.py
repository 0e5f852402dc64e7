"""The edges of a YAML file that maps each attribute to its tree. Every label stays as it is written."""

from __future__ import annotations

from collections.abc import Iterator

import yaml

from reidlib.data.hierarchy.edges import Edge
from reidlib.data.hierarchy.paths import MAX_LEAVES, MAX_LEVELS
from reidlib.problems import InputError, refusal

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MOST_NODES = 2 * MAX_LEAVES


def yaml_edges(text: str, name: str) -> list[Edge]:
    """Return the edges depth first, each node before its children."""
    try:
        _check_size(text, name)
        document = yaml.compose(text, Loader=_LOADER)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise refusal("hierarchy_yaml_syntax", file=name, line=mark.line + 1 if mark else 1) from None
    if not isinstance(document, yaml.MappingNode):
        raise refusal("hierarchy_yaml_shape", file=name)
    edges: list[Edge] = []
    for key, roots in document.value:
        if not isinstance(roots, yaml.MappingNode):
            raise refusal("hierarchy_yaml_shape", file=name)
        edges += _walk(roots, _label(key, name), None, name)
    if not edges:
        raise refusal("hierarchy_yaml_shape", file=name)
    return edges


def _check_size(text: str, name: str) -> None:
    """Count the nodes and the depth that the file would have with its aliases written out, without building it."""
    n_nodes, anchored = 0, {}
    opened: list[tuple[str | None, int]] = []
    heights = [0]
    for event in yaml.parse(text, Loader=_LOADER):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, n_nodes))
            heights.append(0)
            n_nodes += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            anchored[anchor] = n_nodes - before, heights.pop() + 1
            heights[-1] = max(heights[-1], anchored[anchor][1])
        elif isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in opened):
                raise _too_large(name)
            size, height = anchored.get(event.anchor, (1, 0))
            n_nodes, heights[-1] = n_nodes + size, max(heights[-1], height)
        elif isinstance(event, yaml.ScalarEvent):
            n_nodes += 1
        if n_nodes > _MOST_NODES or len(opened) + heights[-1] > 2 * MAX_LEVELS:
            raise _too_large(name)


def _too_large(name: str) -> InputError:
    return refusal("hierarchy_too_large", file=name, leaves=MAX_LEAVES, levels=MAX_LEVELS)


def _walk(children: yaml.Node, attribute: str, parent: str | None, name: str) -> Iterator[Edge]:
    if isinstance(children, yaml.SequenceNode):
        for child in children.value:
            yield from _walk(child, attribute, parent, name)
    elif isinstance(children, yaml.MappingNode):
        for key, below in children.value:
            if parent is not None:
                yield attribute, _label(key, name), parent
            # After a colon, a bare `null` or `~` is YAML's way to write "no children".
            if not (isinstance(below, yaml.ScalarNode) and not below.style and below.value in ("null", "~")):
                yield from _walk(below, attribute, _label(key, name), name)
    elif children.value and parent is not None:
        yield attribute, children.value, parent


def _label(node: yaml.Node, name: str) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise refusal("hierarchy_yaml_shape", file=name)
    return str(node.value)
