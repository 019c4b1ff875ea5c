"""A cell as a list of top-level statements, each with the names that it defines and uses."""

import ast
import hashlib
import linecache
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import CodeType

from looplab.checks.fences import nested_code

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
SCOPES = (*DEFINITIONS, ast.Lambda, ast.comprehension)
WRAPPERS = ("time", "timeit", "capture", "prun")  # magics that only wrap ordinary code
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Statement:
    code: CodeType
    shape: str  # the same for two statements that differ only in comments and layout
    defines: frozenset[str]
    changes: frozenset[str]  # what it defines, and `x` in `x[0] = 1` or `x.append(1)`
    uses: frozenset[str]
    is_import: bool
    is_assignment: bool
    blank: bool
    borrows: frozenset[str]  # the ids in its calls of `reference`
    checks: tuple[str, ...]  # for `check("1.2", agent_loop)`: the id, then the names


@dataclass(frozen=True)
class Parsed:
    statements: tuple[Statement, ...] = ()
    error: str = ""
    magics: tuple[str, ...] = ()  # those that are left out


@cache
def parse(source: str, flags: int) -> Parsed:
    """After a syntax error each block is tried alone, as one cell may hold several answers."""
    try:
        return _parse(source, flags)
    except UNREADABLE as error:
        line = (getattr(error, "text", "") or "").strip()[:120]
        problem = f"`{type(error).__name__}: {getattr(error, 'msg', error)}`"
        blocks = re.split(r"\n\s*\n(?=[A-Za-z_@])", source)
        kept = [s for block in blocks for s in parse(block, flags).statements] if blocks[1:] else []
        return Parsed(tuple(kept), f"{problem} at `{line}`" if line else problem)


def _parse(source: str, flags: int) -> Parsed:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        source = TransformerManager().transform_cell(source)
        tree = ast.parse(source)
    name = f"<cell {hashlib.sha1(source.encode()).hexdigest()[:12]}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    statements: list[Statement] = []
    magics: list[str] = []
    for node in tree.body:
        match _magic(node):
            case None:
                statements += [_statement(each, name, flags) for each in _one_name_each(node)]
            case [magic, *_, body] if magic in WRAPPERS:
                statements += _parse(body, flags).statements
            case ["writefile", path, body]:
                mode, path = "a" if path.startswith("-a") else "w", path.split(" ")[-1].strip("'\"")
                write = f"open({path!r}, {mode!r}, encoding='utf-8').write({body!r})"
                statements += _parse(write, flags).statements
            case [magic, *_]:
                magics.append(magic)
    return Parsed(tuple(statements), magics=tuple(magics))


def _magic(node: ast.stmt) -> list[str] | None:
    """IPython turns `%name line` and `!line` into calls of `get_ipython()`'s methods."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), given)):
            words = [str(each.value) for each in given if isinstance(each, ast.Constant)]
            return words if method.endswith("_magic") and words else ["!"]
    return None


def _one_name_each(node: ast.stmt) -> list[ast.stmt]:
    """So that one misspelt name does not cost the others that are imported with it."""
    if not isinstance(node, ast.ImportFrom):
        return [node]
    imports = (ast.ImportFrom(node.module, [name], node.level) for name in node.names)
    return [ast.copy_location(each, node) for each in imports]


def _statement(node: ast.stmt, filename: str, flags: int) -> Statement:
    code = compile(ast.Module([node], []), filename, "exec", flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    nodes, outer = list(ast.walk(node)), list(_outside_functions(node))
    defines = frozenset(name for each in outer for name in _defined_by(each))
    # A code object's names are its globals and attributes. Its locals are not among them.
    not_local = {name for each in nested_code(code) for name in each.co_names}
    return Statement(
        code,
        ast.dump(node),
        defines,
        defines | {name for each in outer if (name := _changed_by(each))},
        frozenset(
            each.id
            for each in nodes
            if isinstance(each, ast.Name)
            and isinstance(each.ctx, ast.Load)
            and each.id in not_local
        ),
        isinstance(node, ast.Import | ast.ImportFrom),
        isinstance(node, ast.Assign | ast.AnnAssign),
        any(_call_of("blank", each) for each in nodes),
        frozenset(given[0] for each in nodes if (given := _call_of("reference", each))),
        _call_of("check", node.value) if isinstance(node, ast.Expr) else (),
    )


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _outside_functions(child)


def _defined_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store()):
            return [name]
        case ast.alias(name, other):
            return [other or name.partition(".")[0]]
    return [node.name] if isinstance(node, DEFINITIONS) else []


def _changed_by(node: ast.AST) -> str | None:
    match node:
        case (
            ast.Attribute(inner, ctx=ast.Store())
            | ast.Subscript(inner, ctx=ast.Store())
            | ast.Expr(ast.Call(ast.Attribute(inner)))
        ):
            while isinstance(inner, ast.Attribute | ast.Subscript):
                inner = inner.value
            return inner.id if isinstance(inner, ast.Name) else None
    return None


def _call_of(function: str, node: ast.AST) -> tuple[str, ...]:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [ast.Constant(first), *rest]):
            if name == function:
                return (str(first), *(each.id for each in rest if isinstance(each, ast.Name)))
    return ()
