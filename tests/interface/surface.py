"""Describe arraygym's public interface as plain data.

`python tests/interface/surface.py > tests/interface/released.json` records a release.
"""

import contextlib
import dataclasses
import hashlib
import importlib
import inspect
import io
import json
import re

import arraygym
from arraygym.cli import main
from arraygym.suites import Registry, find

MODULES = (
    "arraygym",
    "arraygym.integrations.trl",
    "arraygym.integrations.verl",
    "arraygym.suites.authoring",
)
ENVIRONMENTS = ("ds1000", "ds1000_numpy", "numpy_tasks", "sklearn_tasks")
OWN_SUITES = ("sklearn-tasks", "numpy-tasks")
COMMANDS = ("grade", "check", "export", "show", "report", "doctor", "serve")
VARIANTS = (0, 1, 2, 7, 4235519300017)
_SPECIAL = ("__call__", "__enter__", "__exit__")


def parameters(function):
    """Each parameter's kind and default, in order."""
    return {
        name: [p.kind.name, "required" if p.default is p.empty else repr(p.default)]
        for name, p in inspect.signature(function).parameters.items()
    }


def callables():
    found = {"arraygym.cli.main": parameters(main)}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isfunction(value) or inspect.isfunction(value.__init__):
                found[path] = parameters(value)
            for member, method in inspect.getmembers(value, inspect.isfunction):
                if member[0] != "_" or member in _SPECIAL:
                    found[f"{path}.{member}"] = parameters(method)
    return found


def classes():
    """Each exported class's attributes and public bases."""
    found = {}
    for name in arraygym.__all__:
        if inspect.isclass(value := getattr(arraygym, name)):
            fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            properties = inspect.getmembers(value, lambda member: isinstance(member, property))
            bases = [base.__name__ for base in value.__mro__[1:-1]]
            found[name] = sorted([*(f.name for f in fields), *dict(properties), *bases])
    return found


def flags():
    found = {}
    for command in COMMANDS:
        with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
            main([command, "--help"])
        found[command] = sorted(set(re.findall(r"^  (--[\w-]+)", text.getvalue(), re.M)))
    return found


def environments():
    """Each package's exports, and the options that arraygym adds to verifiers' own."""
    import verifiers.v1 as vf

    found = {}
    for name in ENVIRONMENTS:
        package = importlib.import_module(name)
        taskset = vf.taskset_config_type(name)()
        options = {
            **_own_options(vf.env_config_type(name)(), vf.EnvConfig, ""),
            **_own_options(taskset, vf.TasksetConfig, "taskset."),
            **_own_options(taskset.task, vf.TaskConfig, "taskset.task."),
        }
        found[name] = {"exports": sorted(package.__all__), "options": options}
    return found


def _own_options(config, base, prefix):
    names = type(config).model_fields.keys() - base.model_fields.keys() - {"agent"}
    return {prefix + name: repr(getattr(config, name)) for name in sorted(names)}


def fingerprint(ids):
    """Of the example and the right answer of each task. Its wording may be made clearer."""
    parts = [
        (re.findall(r"```python\n.*?```", t.prompt, re.S), t.reference, t.category, t.difficulty)
        for t in map(find, ids)
    ]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


def families(suite):
    """For each family, the ids of its fixed tasks and a fingerprint of those and some variants."""
    entries = Registry().suite(suite).entries
    fixed = {entry.family: [] for entry in entries("train")}
    for entry in [*entries("test"), *entries("validation")]:
        fixed.setdefault(entry.family, []).append(entry.id)
    return {
        family: " ".join([*ids, fingerprint([*ids, *(f"{family}@{n}" for n in VARIANTS)])])
        for family, ids in sorted(fixed.items())
    }


if __name__ == "__main__":
    surface = {
        "callables": callables(),
        "classes": classes(),
        "flags": flags(),
        "environments": environments(),
        "families": {suite: families(suite) for suite in OWN_SUITES},
    }
    print(json.dumps(surface, indent=1))
