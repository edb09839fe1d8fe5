"""What the book needs from Sphinx beyond _config.yml."""

import base64
import hashlib
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config

MATHJAX = Path(sys.prefix, "lib", "mathjax", "es5", "tex-svg-full.js")


def fingerprint(root: Path) -> str:
    """A hash of everything but the notebooks that a chapter's results depend on."""
    digest = hashlib.sha256()
    paths = [root / "environment.yml", *root.glob("lib/lexcues/**/*"), *root.glob("data/**/*")]
    for path in sorted(paths):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def configure(app: Sphinx, config: Config) -> None:
    # The cache looks only at a notebook's own code, so it would outlive a change to the library.
    root = Path(app.srcdir)
    config.nb_execution_cache_path = str(root / "_build" / "cache" / fingerprint(root))
    # Served with the book, so that formulas need no network.
    config.html_static_path.append(str(MATHJAX))
    config.mathjax_path = MATHJAX.name
    config.html_theme_options.update(repository_buttons(os.environ))


def repository_buttons(environment: Mapping[str, str]) -> dict[str, Any]:
    """The theme's options for Binder and source buttons, if the build says where the book lives."""
    if not (address := environment.get("BOOK_REPOSITORY")):
        return {"launch_buttons": {}}
    return {
        "repository_url": address,
        "repository_branch": environment.get("BOOK_BRANCH") or "main",
        "use_repository_button": True,
        "use_source_button": True,
        "launch_buttons": {
            "binderhub_url": "https://mybinder.org",
            "notebook_interface": "jupyterlab",
        },
    }


def expand_results(app: Sphinx, page: str, source: list[str]) -> None:
    """Turn {ours}`3.name` into MyST-NB's longer way of quoting a result that chapter 3 recorded."""

    def glued(match: re.Match[str]) -> str:
        (chapter,) = Path(app.srcdir, "notebooks").glob(f"{int(match[1]):02d}-*.ipynb")
        return f"{{glue:text}}`/notebooks/{chapter.name}::{match[2]}:s`"

    source[0] = re.sub(r"\{ours\}`(\d+)\.(\w+)`", glued, source[0])


def borrow_figures(app: Sphinx, page: str, source: list[str]) -> None:
    """Let a page show a chapter's figure, as in ```{figure} chapter:14:fig-elp-effects."""

    def saved(match: re.Match[str]) -> str:
        (chapter,) = Path(app.srcdir, "notebooks").glob(f"{int(match[1]):02d}-*.ipynb")
        (cell,) = (
            cell
            for cell in nbformat.read(chapter, 4).cells
            if cell.metadata.get("mystnb", {}).get("figure", {}).get("name") == match[2]
        )
        path = Path("_build", "figures", f"{match[2]}.png")
        (app.srcdir / path).parent.mkdir(parents=True, exist_ok=True)
        (app.srcdir / path).write_bytes(base64.b64decode(cell.outputs[-1].data["image/png"]))
        return f"/{path.as_posix()}"

    source[0] = re.sub(r"(?<=\{figure\} )chapter:(\d+):([\w-]+)", saved, source[0])


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", expand_results)
    app.connect("source-read", borrow_figures)
    app.connect("config-inited", configure)
    return {"parallel_read_safe": True}
