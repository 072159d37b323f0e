"""Stage each environment as a self-contained folder for the Environments Hub.

arraygym is on no package index, so every environment carries a copy of it inside its own package.
No two wheels then own the same module, and removing one leaves the others whole.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import re
from pathlib import Path

from ...core.errors import InputError

_VENDORED = "_arraygym"
_MANIFEST = ".staged.json"
"""The digest of each staged file. The Hub leaves hidden files out."""
_SOURCES = ("arraygym", "tasks", "environments")
_CORE_IMPORT = re.compile(rb"^from arraygym\b", re.M)
_WAY_OUT = "Move it away, or stage into another folder."


def stage(checkout: Path, destination: Path) -> list[Path]:
    """Write `destination/<name>` for each environment, and return those folders.

    Staging again updates a folder, and keeps what others have added to it. Where it would replace
    something that it did not write, it raises `InputError` before it has changed anything.
    """
    for name in (*_SOURCES, "LICENSE"):
        if not (checkout / name).exists():
            raise InputError(f"{checkout} is not a checkout of arraygym: it has no {name}")
        if destination.resolve().is_relative_to((checkout / name).resolve()):
            raise InputError(f"cannot stage into {destination}: {name} is among what is copied")
    try:
        core = {**_read(checkout / "arraygym"), **_under("tasks", _read(checkout / "tasks"))}
        licence = (checkout / "LICENSE").read_bytes()
        wanted = {
            destination / project.parent.name: _contents(project.parent, core, licence)
            for project in sorted(checkout.glob("environments/*/pyproject.toml"))
        }
        stale = {folder: _stale(folder, files) for folder, files in wanted.items()}
        for folder, files in wanted.items():
            _write(folder, files, stale[folder])
    except OSError as error:
        raise InputError(f"cannot stage into {destination}: {error}") from None
    return list(wanted)


def _contents(source: Path, core: dict[str, bytes], licence: bytes) -> dict[str, bytes]:
    package = _read(source / source.name)
    for name, content in package.items():
        if name.endswith(".py"):
            dots = "." * (name.count("/") + 1)
            package[name] = _CORE_IMPORT.sub(f"from {dots}{_VENDORED}".encode(), content)
    # The Hub's source archive drops a licence at the top.
    package |= {"LICENSE": licence, **_under(_VENDORED, core)}
    top = {name: (source / name).read_bytes() for name in ("README.md", "pyproject.toml")}
    return top | _under(source.name, package)


def _read(folder: Path) -> dict[str, bytes]:
    names = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def _under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _stale(folder: Path, files: dict[str, bytes]) -> list[Path]:
    """The staged files that are no longer wanted. Raises unless `files` can be written safely."""
    staged = _manifest(folder)
    for name in sorted({*staged, *files, _MANIFEST}):
        path = folder / name
        if path.resolve() != folder.resolve() / name:
            raise InputError(f"{path} leads to {path.resolve()}. {_WAY_OUT}")
        if name == _MANIFEST or not path.exists():
            continue
        content = path.read_bytes()
        # A file that is already up to date is what an interrupted staging leaves.
        if _digest(content) != staged.get(name) and content != files.get(name):
            why = "has been changed since it was staged" if name in staged else "was not staged"
            raise InputError(f"{path} {why}. {_WAY_OUT}")
    return [folder / name for name in staged if name not in files]


def _manifest(folder: Path) -> dict[str, str]:
    if not folder.exists() or not any(folder.iterdir()):
        return {}
    with contextlib.suppress(FileNotFoundError, ValueError):
        staged = json.loads((folder / _MANIFEST).read_bytes())
        if isinstance(staged, dict) and not any(Path(name).is_absolute() for name in staged):
            return staged
    raise InputError(f"{folder} is not empty, and was not made by staging. {_WAY_OUT}")


def _write(folder: Path, files: dict[str, bytes], stale: list[Path]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    manifest = folder / _MANIFEST
    if not manifest.exists():
        manifest.write_text("{}")
    for path in stale:
        path.unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # Stops at the first folder that is not empty.
            for parent in path.relative_to(folder).parents:
                (folder / parent).rmdir()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    manifest.write_text(json.dumps({name: _digest(files[name]) for name in files}, indent=1))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
