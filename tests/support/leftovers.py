"""Find what a knob's value has left over in a rendered reference, such as `1 * spread`."""

import ast
import re
import textwrap

NUMBER = r"-?\d+(\.\d+)?"
EXPRESSIONS = {
    "an operation that does nothing": (
        r"1(\.0)? \* .*|.* (\*|/|//|\*\*) 1(\.0)?|0(\.0)? [-+*] .*|.* (\+|-|\*|<<|>>) 0(\.0)?"
    ),
    "a sign in the wrong place": r"-1 \* .*|.* [-+] -\d.*|--.*|~~.*|not not .*",
    "constants that are not folded": rf".* [-+] {NUMBER} [-+] {NUMBER}",
    "a step that is undone": r".*\.T\.T|.*\[::-1\]\[::-1\]",
    "a transpose that does nothing": r".*\.transpose\(0, 1(, 2)?(, 3)?\)",
    "a constant condition": r"np\.where\((True|False),.*|.* if (True|False) else .*",
    "a keyword that says nothing": r".*\b(axis|test_size|max_train_size|class_weight)=None.*",
    "keywords in a dict": r".*\*\*\{.*",
    "a list of one": r".*\.isin\(\[[^,]*\]\)",
    "an array of an array": r"np\.array\(-?(cross_val_score|np\.\w+)\(.*\)\)",
    "padding by nothing": r"np\.pad\([^,]*, (0|\(0, 0\))[,)].*",
}


def leftovers(reference):
    """The kind and the text of each."""
    tree = ast.parse(textwrap.dedent(reference))
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)} | {"result"}
    # An alias is needed where a loop or an operation in place goes on from it.
    changing = (node for node in nodes if isinstance(node, ast.For | ast.While | ast.AugAssign))
    state = {
        part.id
        for node in changing
        for part in ast.walk(node)
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
    }
    match tree.body:
        case [*_, ast.Assign([ast.Tuple()], ast.Call()), ast.Assign(_, ast.Name())]:
            state.add("result")  # It picks one of the values that a call gives.
    found = [(kind, ast.unparse(node)) for node in nodes for kind in kinds(node, read, state)]
    return list(dict.fromkeys(found))


def kinds(node, read, state):
    match node:
        case ast.Assign([target], value):
            both = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
            for name, given in zip(target.elts, value.elts) if both else [(target, value)]:  # noqa: B905
                if isinstance(name, ast.Name) and name.id not in state:
                    if isinstance(given, ast.Name):
                        yield "an alias"
                    elif re.fullmatch(r"[01]|True|False|None|'.*'", ast.unparse(given)):
                        yield "a name for a knob"
                    elif name.id not in read:
                        yield "an unused name"
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            if any((alias.asname or alias.name).split(".")[0] not in read for alias in aliases):
                yield "an unused import"
        case ast.FunctionDef(_, _, body) if any(isinstance(s, ast.Return) for s in body[:-1]):
            yield "code after a return"
        case ast.FunctionDef(name) if name not in read:
            yield "an unused function"
        case ast.Slice(_, _, ast.Constant(1)) | ast.Slice(ast.Constant(0), _, None):
            yield "a slice's default"
        case ast.Subscript(ast.Tuple() | ast.List() | ast.Dict(), ast.Constant()):
            yield "a choice among literals"
        case ast.For(_, ast.Tuple([_]) | ast.List([_])) | ast.comprehension(
            _, ast.Tuple([_]) | ast.List([_])
        ):
            yield "a loop of one turn"
        case ast.If(ast.Constant()) | ast.Call(ast.Lambda()):
            yield "a constant condition"
        case (
            ast.BinOp()
            | ast.UnaryOp()
            | ast.Call()
            | ast.Attribute()
            | ast.Subscript()
            | ast.IfExp()
        ):
            text = outline(node)
            yield from (k for k, pattern in EXPRESSIONS.items() if re.fullmatch(pattern, text))


def outline(node):
    """An operation's text without the inside of its operands, which is judged by itself."""
    if not isinstance(node, ast.BinOp):
        return ast.unparse(node)
    return ast.unparse(ast.BinOp(short(node.left, node.op), node.op, short(node.right, None)))


def short(node, operator):
    if re.fullmatch(NUMBER, ast.unparse(node)):
        return node
    match operator, node:
        case ast.Add() | ast.Sub(), ast.BinOp(_, ast.Add() | ast.Sub()):
            return ast.BinOp(ast.Name("x"), node.op, short(node.right, None))
    return ast.Name("x")
