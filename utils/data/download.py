"""Get a source from its public home, through the usual caches."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..messages import AtlasError
from .sources import Source

GITHUB_VARIABLE = "EVAL_ATLAS_GITHUB_URL"


@contextmanager
def _downloading(source: Source) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub clients raise many unrelated types for "cannot get it"
        cause = " ".join(str(error).split())[:300]
        raise AtlasError(
            f"Cannot download {source}: {type(error).__name__}: {cause}. Without network access, set "
            "EVAL_ATLAS_DATA to a mirror made by `eval-atlas fetch`, or to `sample`."
        ) from None


def has_checksum(path: Path, source: Source) -> bool:
    if source.sha256 is None:
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == source.sha256


def download_split(source: Source) -> Any:
    """A hub dataset's split. `datasets` 4 and later run no loading scripts."""
    import datasets

    with _downloading(source):
        return datasets.load_dataset(source.hub, source.config, split=source.split, revision=source.revision)


def download_file(source: Source) -> Path:
    with _downloading(source):
        if source.github:
            import datasets

            host = os.environ.get(GITHUB_VARIABLE, "https://raw.githubusercontent.com").rstrip("/")
            # Left to itself, `datasets` would keep a file only while the server's ETag stays the same.
            manager = datasets.DownloadManager(download_config=datasets.DownloadConfig(use_etag=False))
            path = Path(manager.download(f"{host}/{source.github}/{source.revision}/{source.path}"))
        else:
            from huggingface_hub import hf_hub_download

            repository, name = str(source.hub), str(source.path)
            path = Path(hf_hub_download(repository, name, repo_type=source.repo_type, revision=source.revision))
    if not has_checksum(path, source):
        path.resolve().unlink()
        raise AtlasError(
            f"The download of {source} has the wrong checksum and was discarded. "
            "Try again, or set EVAL_ATLAS_DATA to a mirror."
        )
    return path
