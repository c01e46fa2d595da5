"""Runs each test in an empty folder of its own, with the shared modules importable."""
import pytest

pytest.register_assert_rewrite("harness")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
