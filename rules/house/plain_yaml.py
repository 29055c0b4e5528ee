"""YAML as mappings, lists and words. What a word means is left to the key that it is for."""

import yaml

from rules.armies.yaml_tree import read_tree
from rules.model.refusal import Refusal
from rules.model.words import one_line, quoted

_EXAMPLE = "/house-rules show"


def read_plain(text: str) -> object:
    """Parse YAML into dicts, lists, strings and None. Numbers stay as strings."""
    return _plain(read_tree(text, "set of house rules", _EXAMPLE))


def _plain(node: yaml.Node) -> object:
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item) for item in node.value]
    if not isinstance(node, yaml.MappingNode):
        return None if node.tag.endswith(":null") else one_line(node.value)
    found: dict[str, object] = {}
    inherited: dict[str, object] = {}
    for key_node, value_node in node.value:
        key, value = _plain(key_node), _plain(value_node)
        if key == "<<" and isinstance(value, dict):
            inherited |= value
        elif not isinstance(key, str) or key in found:
            fault = f"gives {quoted(key)} again" if isinstance(key, str) else "has no key"
            raise Refusal(f"Line {key_node.start_mark.line + 1} {fault}.", _EXAMPLE)
        else:
            found[key] = value
    return inherited | found
