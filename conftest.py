"""A chapter that needs an unbundled file is checked only when that is at hand."""

import json

import pytest

from lexcues import downloads


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for path in {item.path for item in items if item.path.suffix == ".ipynb"}:
        needs = json.loads(path.read_bytes())["metadata"].get("needs", [])
        if missing := [name for name in needs if not downloads.is_at_hand(name)]:
            skip = pytest.mark.skip(f"{', '.join(missing)} not in the folder LEXCUES_DATA")
            for item in items:
                if item.path == path:
                    item.add_marker(skip)
