"""Files that only their owner can read."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile


def write_private(path: Path, content: bytes) -> None:
    """Writes all or nothing. A temporary file has mode 0600 from the start."""
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        try:
            draft.write(content)
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)


def read_private(path: Path) -> bytes:
    """Makes the file private again, if a copy or a backup has opened it to others."""
    content = path.read_bytes()
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    return content
