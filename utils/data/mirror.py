"""Write sources into a mirror, and check them against the table of sources."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..messages import AtlasError
from .download import download_file, download_split, has_checksum
from .sources import Source
from .tables import read_source_file


@dataclass(frozen=True)
class Finding:
    source: Source
    rows: int | None = None
    problem: str = ""

    @property
    def has_expected_rows(self) -> bool:
        return self.source.rows in (None, self.rows)


def _verify(source: Source, path: Path) -> Finding:
    if not has_checksum(path, source):
        raise AtlasError(f"{source} has the wrong checksum.")
    return Finding(source, len(read_source_file(source, path)) if source.columns else None)


def fetch(source: Source, mirror: Path) -> Finding:
    """A file gets its name only once it is whole and verified, so an interrupted fetch can go on."""
    path = mirror / source.mirror_path
    if path.is_file():
        try:
            return _verify(source, path)
        except AtlasError:
            pass  # damaged; it stays until its replacement is ready
    partial = path.with_name(f"{path.name}.partial")
    try:
        content: Any = download_file(source) if source.path else download_split(source)
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(mirror / ".fetch.lock"):
            if source.path:
                shutil.copyfile(content, partial)
            else:
                content.to_parquet(partial)
            finding = _verify(source, partial)
            partial.replace(path)
    except (AtlasError, OSError) as error:
        return Finding(source, problem=str(error))
    return finding
