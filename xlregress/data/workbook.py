"""Sheets of .xlsx, .xlsm, .xlsb, .xls and .ods files, through calamine."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import python_calamine as calamine

from xlregress.data.cells import Area, cell_error
from xlregress.data.limits import check_size
from xlregress.errors import ExcelError, InputError


class Workbook:
    def __init__(self, path: Path) -> None:
        self._path = path
        with self._explaining():
            self._book = calamine.load_workbook(path)
        sheets = [
            sheet
            for sheet in self._book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        self.names = [sheet.name for sheet in sheets]
        self.visible_names = [
            sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._book.close()

    def read(self, name: str) -> Area:
        with self._explaining():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            check_size(sheet.height, sheet.width, f"Sheet {name}")
            rows: list[list[Any]] = sheet.to_python(preserve_errors=True, empty_as_none=True)
        for row in rows:
            for at, cell in enumerate(row):
                if isinstance(cell, calamine.CellError):
                    row[at] = cell_error(cell.value) or ExcelError.VALUE
        top, left = sheet.start or (0, 0)
        return Area(rows, name, top + 1, left + 1)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except calamine.PasswordError:
            raise InputError(
                f"{self._path.name} is encrypted. Save a copy without the password."
            ) from None
        except (calamine.CalamineError, zipfile.BadZipFile, zlib.error) as problem:
            raise InputError(f"{self._path.name} is damaged or cut short ({problem}).") from None
