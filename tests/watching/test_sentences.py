"""What the player says of a student's code is what an instrumented copy of it really does."""

import ast
import importlib.util
import random
import re
import textwrap

import pytest
from student_answers import define

import crawllab as cl

HELPERS = """
import contextlib
count = [0]
def coin():
    count[0] += 1
    return count[0] < 60 and count[0] * count[0] % 7 < 3
def risky():
    return coin() or [][0]
def pages():
    yield "A"
    yield "B"
    return "done"
def broken():
    yield "A"
    risky()
"""
CONDITIONS = [
    "coin()",
    "not coin() and count[0] < 60",
    "(coin() and\n  coin())",
    "(\n  coin()  # why\n  or coin()\n)",
    "any(coin() for _ in 'ab')",
    "[x for x in 'ab'\n  if coin()]",
    "risky()",
    "next(iter([1] if coin() else []))",
    "(y := coin())",
    "0 < coin() < 2",
    "(coin() if\n  coin() else 0)",
    "count[0] % 2 and coin()",
]
ITERABLES = ["'ab'", "[]", "pages()", "broken()", "[\n  1,\n  2,\n]", "next(iter([]))"]
ITERABLES += ["(x for x in 'ab' if coin())"]
SIMPLE = ["pass", "'a docstring'", "global g", "nonlocal n", "z: int", "n += 1", "risky()"]
SIMPLE += ["z = {\n  1: n,\n}", "z = (\n  n,\n  2)", "return", "return (\n  n\n)", "coin()"]
SIMPLE += ["raise KeyError", "z = '''\nif n:\n'''", "@id\ndef h(): pass"]


def indent(text):
    return textwrap.indent(text, "    ")


def block(rng, depth, simple):
    return "\n".join(statement(rng, depth, simple) for _ in range(rng.choice([1, 1, 2])))


def statement(rng, depth, simple):
    def body(more=()):
        text = block(rng, depth - 1, [*simple, *more])
        if "\n" not in text and ":" not in text and rng.random() < 0.2:
            return f": {text}\n"
        return f":{rng.choice(['', '  # note:'])}\n{indent(text)}\n"

    def maybe(word):
        return word + body() if rng.random() < 0.4 else ""

    kind = rng.choice(["if", "if", "while", "for", "try", "with", ""]) if depth else ""
    jumps = ["break", "continue"] * 2
    if kind == "if":
        text = f"if {rng.choice(CONDITIONS)}{body()}"
        text += maybe(f"elif {rng.choice(CONDITIONS)}") + maybe("else")
    elif kind == "while":
        text = f"while {rng.choice(CONDITIONS)}{body(jumps)}{maybe('else')}"
    elif kind == "for":
        text = f"for item in {rng.choice(ITERABLES)}{body(jumps)}{maybe('else')}"
    elif kind == "try":
        text = f"try{body()}{rng.choice(['except Exception', 'finally'])}{body()}"
    elif kind == "with":
        text = f"with contextlib.suppress(Exception){body()}"
    else:
        text = rng.choice(simple)
    return text.rstrip("\n")


def program(seed):
    rng = random.Random(seed)
    simple = SIMPLE + ["yield n"] * (seed % 3 == 0)
    while True:
        inner = "def inner():\n" + indent("nonlocal n\n" + block(rng, 3, simple))
        source = f"{HELPERS}def f(start, links):\n" + indent(f"n = 0\n{inner}\nreturn inner()\n")
        try:
            compile(source, "<test>", "exec")
        except SyntaxError:  # such as `nonlocal n` after a use of n
            continue
        return source


def truth(source):
    """(what was tested, the outcome, must it be told?) for each decision, in order."""
    decisions = []

    def tested(value, condition, due):
        decisions.append((condition, "true" if value else "false", due))
        return value

    def looped(items, due):
        yield from items
        decisions.append(("loop", "over", due))

    def call(name, node, *more):
        return ast.Call(ast.Name(name, ast.Load()), [node, *map(ast.Constant, more)], [])

    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.If | ast.While | ast.For):
            head = node.iter if isinstance(node, ast.For) else node.test
            silent = (ast.Global, ast.Nonlocal, ast.AnnAssign)
            runs = not all(isinstance(each, silent) for each in node.body)
            due = runs and node.body[0].lineno > head.end_lineno
            if isinstance(node, ast.For):
                node.iter = call("looped", head, due)
            else:
                node.test = call("tested", head, ast.unparse(head), due)
    names = {"tested": tested, "looped": looped}
    exec(compile(ast.fix_missing_locations(tree), "<oracle>", "exec"), names)
    try:
        list(names["f"]("A", None) or [])
    except Exception as error:
        return decisions, type(error).__name__
    return decisions, ""


def sentences(run):
    return [event.detail for event in run.trace.events if event.detail]


def told(run):
    found = []
    for said in sentences(run):
        if match := re.search(r"“(.*)” is (true|false)", said):
            found.append((ast.unparse(ast.parse(f"({match[1]})").body[0].value), match[2]))
        elif "no items left" in said:
            found.append(("loop", "over"))
    return found


def check_program(seed):
    source = program(seed)
    decisions, error = truth(source)
    run = cl.watch(define(source), "A -> B")
    if run.stop != "budget" and "Many lines later" not in " ".join(sentences(run)):
        assert told(run) == [(what, how) for what, how, due in decisions if due], source
        assert (re.match(r"\w+", run.message)[0] if run.stop == "error" else "") == error
    return len(told(run))


def test_every_decision_is_told_as_it_went_in_random_programs():
    assert sum(map(check_program, range(150))) > 300


def said_of(body, before=""):
    source = f"{before}def f(start, links):\n{indent(body)}\n"
    return " ".join(sentences(cl.watch(define(source), "A -> B")))


@pytest.mark.parametrize(
    "body", ["x = {\n    1: start,\n}", "return (\n    start\n)", "global g\ng = 1", "pass"]
)
def test_a_body_may_begin_on_any_of_its_lines(body):
    assert "“start != 1” is true." in said_of(f"if start != 1:\n{indent(body)}")
    assert "no items left" not in said_of(f"for page in 'A':\n{indent(body)}\n    break")


def test_the_end_of_a_finally_is_not_taken_for_its_last_line():
    body = "try:\n    1 / 0\nfinally:\n    if not start:\n        x = 1"
    assert "is true" not in said_of(body)
    assert "is true" not in said_of(f"try:\n{indent(body)}\nexcept Exception:\n    pass")


def test_a_generator_yields_and_then_returns():
    said = said_of("for page in pages():\n    pass", HELPERS)
    assert re.findall(r"pages (\w+ \w+)\.", said) == ["yields A", "yields B", "returns done"]


def test_an_await_is_no_return_and_an_async_loop_ends_without_an_error():
    source = """
import asyncio
async def pages():
    await asyncio.sleep(0.001)
    yield "A"
async def f(start, links):
    async for page in pages():
        await asyncio.sleep(0.001)
    return 1
"""
    said = " ".join(sentences(cl.watch(define(source), "A -> B")))
    assert re.findall(r"\w+ (?:returns|yields) \S+", said) == ["f returns 1."]
    assert said.count("no items left") == 1 and "StopAsyncIteration" not in said


def test_a_call_keeps_the_arguments_that_it_was_given():
    said = said_of("start = 'Z'\nhelper()", "def helper():\n    pass\n")
    assert "Back in f(A)." in said and "f(Z)" not in said


@pytest.mark.parametrize("edit", ["if not start", "if (start"])
def test_nothing_is_said_of_a_condition_that_was_edited_after_the_import(tmp_path, edit):
    path = tmp_path / "answer.py"
    path.write_text("def f(start, links):\n    if start:\n        links(start)\n")
    spec = importlib.util.spec_from_file_location("answer", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    path.write_text(path.read_text().replace("if start", edit))
    assert told(cl.watch(module.f, "A -> B")) == []


def test_a_caller_shows_the_number_that_its_callee_has_changed():
    def timed(graph):
        found, time = {}, 0

        def visit(node):
            nonlocal time
            time += 1
            found[node] = time
            for other in graph[node]:
                visit(other)

        visit("u")
        return found

    trace = cl.watch(lambda: timed({"u": ["v"], "v": []})).trace
    times = [each["time"].items for each in trace.variables.values() if each.get("time")]
    assert times == [("0",), ("1",), ("2",)]
