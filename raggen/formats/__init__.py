"""Output formats, one module each. A module is imported only when its format is asked for.

A format that takes pages has `write(pages, settings)`, which yields bytes. One that takes documents has
`write(documents, settings)`. A folder format is a `filing.FolderFormat`.
"""

import re
from typing import Literal, NamedTuple


class Format(NamedTuple):
    module: str
    takes: Literal["pages", "documents"]
    extensions: tuple[str, ...] = ()
    streams: bool = True  # otherwise it holds every page in memory
    folder: bool = False
    binary: bool = False
    shows_drawings: bool = True


FORMATS = {
    "terminal": Format("terminal", "pages", (".txt", ".text"), shows_drawings=False),
    "markdown": Format("markdown", "pages", (".md", ".markdown")),
    "json": Format("json", "documents", (".json",)),
    "jsonl": Format("jsonl", "documents", (".jsonl", ".ndjson")),
    "csv": Format("csv", "pages", (".csv",)),
    "html": Format("html", "pages", (".html", ".htm"), streams=False),
    "pdf": Format("pdf", "pages", (".pdf",), streams=False, binary=True),
    "kit": Format("kit", "pages", streams=False, folder=True),
    "obsidian": Format("obsidian", "pages", streams=False, folder=True),
    "foundry": Format("foundry", "pages", streams=False, folder=True),
}
PAPERS = ("a4", "letter")


class Settings(NamedTuple):
    many: bool = False  # whether a count was asked for, which makes JSON an array
    paper: str = "a4"
    width: int = 80
    colour: bool = False
    encoding: str = "utf-8"  # of the terminal


# Escape codes, other controls, and the marks that reverse the direction of text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROLS.sub("", text)
