import runpy
from pathlib import Path

import nbformat
import pytest
import yaml

setup = runpy.run_path(Path(__file__).parents[1] / "book/_ext/book_setup.py")
fingerprint = setup["fingerprint"]


@pytest.mark.parametrize(
    ("changed", "reruns"),
    [
        ("lib/lexcues/stress/model.py", True),
        ("data/ru_stress.csv", True),
        ("environment.yml", True),
        ("lib/lexcues/__pycache__/model.pyc", False),
        ("notebooks/01.ipynb", False),
    ],
)
def test_what_empties_the_execution_cache(tmp_path, changed, reruns):
    for name in "environment.yml", changed:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("before")
    before = fingerprint(tmp_path)
    (tmp_path / changed).write_text("after")
    assert (fingerprint(tmp_path) != before) == reruns


def test_buttons_point_at_the_repository_that_the_build_names():
    assert setup["repository_buttons"]({}) == {"launch_buttons": {}}
    address = "https://github.com/example/fork"
    options = setup["repository_buttons"]({"BOOK_REPOSITORY": address, "BOOK_BRANCH": "trunk"})
    assert (options["repository_url"], options["repository_branch"]) == (address, "trunk")


def test_chapters_that_need_outside_files_are_not_run_by_the_build():
    root = Path(__file__).parents[1]
    patterns = yaml.safe_load((root / "_config.yml").read_text())["execute"]["exclude_patterns"]
    chapters = list(root.glob("notebooks/*.ipynb"))
    needy = {path for path in chapters if "needs" in nbformat.read(path, 4).metadata}
    assert needy == {path for path in chapters if any(map(path.match, patterns))} != set()
