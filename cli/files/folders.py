"""The folders that commands write into."""

from pathlib import Path

from tilesight.base.messages import message
from tilesight.cli.arguments import bad_option


def check_unused(folder: Path) -> None:
    """Refuses a folder with anything in it, so that nothing is overwritten."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise bad_option(message("command.folder_in_use").format(path=folder))
