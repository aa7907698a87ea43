"""Which tests run. pytest reads options from here, before it has found any."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--long", action="store_true", help="also run the tests that take minutes")


def is_wanted(item: pytest.Item, long: bool) -> bool:
    marks = {mark.name for mark in item.iter_markers()}
    if hasattr(item, "callspec") and item.callspec.params.get("database") == "postgresql":
        if "sqlite_only" in marks or not (long or "always_on_both" in marks):
            return False
    return long or "long" not in marks


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    items[:] = [item for item in items if is_wanted(item, config.getoption("--long"))]
