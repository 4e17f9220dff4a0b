"""Reads C declarations, by tree-sitter, which also gets through a system's headers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import tree_sitter_c
from tree_sitter import Language, Node, Parser

POINTER = "*"
_LINE_MARKER = re.compile(r'# *(?:line )?\d+ "(.*)"')
_NAMES = ("identifier", "type_identifier", "primitive_type")


@dataclass(frozen=True)
class Declared:
    name: str
    type: str  # as it is spelled, once typedefs are resolved
    is_const: bool = False
    shape: tuple[str, ...] = ()  # from the name outward: POINTER, or an extent, which may be empty

    def __str__(self) -> str:
        stars = POINTER * self.shape.count(POINTER)
        extents = "".join(f"[{one}]" for one in self.shape if one != POINTER)
        if stars and extents and self.shape[0] == POINTER:
            return f"{'const ' * self.is_const}{self.type} ({stars}{self.name}){extents}"
        return f"{'const ' * self.is_const}{self.type}{stars} {self.name}{extents}".strip()


@dataclass(frozen=True)
class Prototype:
    result: Declared  # under the function's name
    parameters: tuple[Declared, ...]

    @property
    def name(self) -> str:
        return self.result.name

    def __str__(self) -> str:
        return f"{self.result}({', '.join(map(str, self.parameters))})"


def _text(node: Node | None) -> str:
    return " ".join((node.text or b"").decode(errors="replace").split()) if node else ""


def _parse(text: str) -> Node:
    return Parser(Language(tree_sitter_c.language())).parse(text.encode(errors="replace")).root_node


def _inner(declarator: Node) -> Node | None:
    if declarator.type.endswith(("parenthesized_declarator", "attributed_declarator")):
        return declarator.named_children[0]
    return declarator.child_by_field_name("declarator")


def _declarators(outermost: Node | None) -> Iterator[Node]:
    while outermost is not None:
        yield outermost
        outermost = None if outermost.type in _NAMES else _inner(outermost)


def _declared(node: Node, declarator: Node | None, typedefs: Mapping[str, Declared]) -> Declared:
    name, shape = "", list[str]()
    for one in _declarators(declarator):
        if one.type in _NAMES:
            name = _text(one)
        elif one.type.endswith("pointer_declarator"):
            shape.insert(0, POINTER)
        elif one.type.endswith("array_declarator"):
            shape.insert(0, _text(one.child_by_field_name("size")).removesuffix(POINTER))
    qualifiers = [_text(one) for one in node.children if one.type == "type_qualifier"]
    spelled = _text(node.child_by_field_name("type")) or _text(node)
    base = typedefs.get(spelled, Declared("", spelled))
    return Declared(name, base.type, base.is_const or "const" in qualifiers, (*shape, *base.shape))


def _prototype(node: Node, typedefs: Mapping[str, Declared]) -> Prototype | None:
    outermost = node.child_by_field_name("declarator")
    lists = [one.child_by_field_name("parameters") for one in _declarators(outermost)]
    listed = next(filter(None, lists), None)
    if listed is None:
        return None
    parameters = [
        _declared(one, one.child_by_field_name("declarator"), typedefs)
        for one in listed.named_children
        if one.type != "comment"
    ]
    if parameters == [Declared("", "void")]:
        parameters = []
    return Prototype(_declared(node, outermost, typedefs), tuple(parameters))


def parse_prototype(text: str) -> Prototype:
    """Raises ValueError."""
    root = _parse(text.strip().removesuffix(";") + "\n;")
    nodes = [one for one in root.named_children if one.type != "comment"]
    if root.has_error or [one.type for one in nodes] != ["declaration"]:
        raise ValueError("is not a C prototype, such as 'void scale(int n, double x[n])'")
    if not (prototype := _prototype(nodes[0], {})):
        raise ValueError("declares no function")
    return prototype


def _without_markers(preprocessed: str) -> tuple[str, set[int]]:
    """Also the rows that come from the first file, and not from its headers."""
    lines, own_rows, files = [], set(), list[str]()
    for row, line in enumerate(preprocessed.split("\n")):
        if marker := _LINE_MARKER.match(line):
            files.append(marker[1])
        if not files or files[-1] == files[0]:
            own_rows.add(row)
        lines.append("" if line.lstrip().startswith("#") else line)
    return "\n".join(lines), own_rows


def defined_functions(preprocessed: str, *, with_headers: bool) -> dict[str, Prototype]:
    text, own_rows = _without_markers(preprocessed)
    typedefs: dict[str, Declared] = {}
    functions = {}
    pending = _parse(text).named_children[::-1]
    while pending:
        node = pending.pop()
        if node.type == "ERROR":  # around an extension that the grammar lacks
            pending += node.named_children[::-1]
        elif node.type == "type_definition":
            for declarator in node.children_by_field_name("declarator"):
                declared = _declared(node, declarator, typedefs)
                if "{" in declared.type:
                    declared = replace(declared, type=declared.name)
                typedefs[declared.name] = declared
        elif node.type == "function_definition":
            prototype = _prototype(node, typedefs)
            if prototype and (with_headers or node.start_point.row in own_rows):
                functions[prototype.name] = prototype
    return functions
