"""Redirected output, on a system whose own encoding is not UTF-8."""

import io
import sys

from sel_audit.cli.streams import sturdy_streams


def test_redirected_text_is_utf8_as_with_a_named_file(monkeypatch):
    file = io.BytesIO()
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file, encoding="cp1252"))
    with sturdy_streams():
        print("Aliénor → Боря", end="")
    assert file.getvalue().decode() == "Aliénor → Боря"
