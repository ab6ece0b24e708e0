"""Write tables as text, JSON, CSV or Markdown. Names from runs stay text in each."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tabulate import tabulate

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKUP = re.compile(r"[\\`*|<>\[\]&]|(?<!\w)_|_(?!\w)")


@dataclass(frozen=True)
class Sheet:
    rows: Sequence[Mapping[str, Any]]
    decimals: Mapping[str, int]  # per column of numbers
    title: str = ""
    about: Mapping[str, str] = field(default_factory=dict)  # what the title says, as columns for JSON and CSV
    notes: Sequence[str] = ()

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row))

    def cell(self, row: Mapping[str, Any], column: str) -> str:
        value = row.get(column)
        if column in self.decimals and value is not None:
            return f"{round(value, self.decimals[column]) + 0.0:.{self.decimals[column]}f}"  # + 0.0: no "-0.00"
        return "" if value is None else _CONTROL.sub(" ", str(value))


def write_sheets(sheets: Sequence[Sheet], style: str) -> str:
    if style == "json":
        described = [{**sheet.about, "rows": sheet.rows, "notes": sheet.notes} for sheet in sheets]
        return json.dumps(described, indent=2, ensure_ascii=False)
    if style == "csv":
        return _csv(sheets)
    return "\n\n".join(_readable(sheet, markdown=style == "markdown") for sheet in sheets)


def _readable(sheet: Sheet, *, markdown: bool) -> str:
    def safe(text: str) -> str:
        text = _CONTROL.sub(" ", text)
        return _MARKUP.sub(r"\\\g<0>", text) if markdown else text

    columns = sheet.columns
    table = tabulate(
        [[safe(sheet.cell(row, column)) for column in columns] for row in sheet.rows],
        list(map(safe, columns)),
        "pipe" if markdown else "simple",
        disable_numparse=True,
        colalign=["right" if column in sheet.decimals else "left" for column in columns],
    )
    notes = "\n".join(f"- {safe(note)}" for note in sheet.notes)
    return "\n\n".join(filter(None, [safe(sheet.title), table, notes]))


def _csv(sheets: Sequence[Sheet]) -> str:
    def safe(text: str) -> str:
        """A spreadsheet would run these as formulas."""
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

    columns = list(dict.fromkeys(column for sheet in sheets for column in (*sheet.about, *sheet.columns)))
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(map(safe, columns))
    for sheet in sheets:
        for row in sheet.rows:
            cells = {column: sheet.cell({**sheet.about, **row}, column) for column in columns}
            writer.writerow(cell if column in sheet.decimals else safe(cell) for column, cell in cells.items())
    return output.getvalue().removesuffix("\n")
