"""From documents to bytes, a file or a folder, in any format."""

import os
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from raggen.document.model import Document
from raggen.formats import FORMATS, Settings, printable
from raggen.formats.page import Page
from raggen.generators import catalogue
from raggen.support import files, limits, values
from raggen.support.errors import OptionError
from raggen.text import english
from raggen.views import pages

__all__ = ["Document", "Page", "Settings"]  # for front ends


def report_text(page: Page, settings: Settings) -> Iterator[bytes]:
    """A page that is no document's, for the terminal."""
    yield from _module("terminal").write([page], settings)


def report_json(data: object) -> Iterator[bytes]:
    yield from _module("json").write([data], Settings())


def report_lines(lines: Iterable[str], encoding: str) -> Iterator[bytes]:
    return (_module("terminal").encoded(printable(line) + "\n", encoding) for line in lines)


def format_for(name: str | None, path: str | os.PathLike[str] | None, default: str = "terminal") -> str:
    """The format that was named, or else the one that the path's extension means."""
    if name:
        return values.choice("format", {"md": "markdown", "text": "terminal"}.get(str(name).lower(), name), FORMATS)
    suffix = Path(path).suffix.lower() if path else ""
    found = next((key for key, each in FORMATS.items() if suffix in each.extensions), None)
    if suffix and not found:
        known = ", ".join(each.extensions[0] for each in FORMATS.values() if each.extensions)
        raise OptionError(f"The extension {suffix} names no format. Use one of {known}, or give --format.")
    return found or default


class Selection(NamedTuple):
    """How much of a document is shown."""

    parts: Sequence[str] = ()  # by default, all
    players: bool = False


EVERYTHING = Selection()


def page_of(document: Document, selection: Selection = EVERYTHING, traced: bool = False, drawn: bool = True) -> Page:
    module, _, function = catalogue.of(document["system"], document["kind"]).view.partition(":")
    page = pages.page_of(getattr(import_module(module), function), document, traced, drawn)
    if selection.parts:
        page = pages.only(page, _part_ids(document, selection))
    what = english.listed(page.parts) or english.with_article(document["kind"])
    return pages.for_players(page, english.capitalize(what)) if selection.players else page


def _part_ids(document: Document, selection: Selection) -> list[str]:
    return [values.choice("part", each, document["parts"]) for each in selection.parts]


def _data(document: Document, selection: Selection) -> object:
    if selection.players:
        return msgspec.to_builtins(page_of(document, selection))
    if not selection.parts:
        return document
    # With no `format`, an extract is never taken for a whole document.
    about = {key: value for key, value in document.items() if key not in ("format", "recipe", "notes")}
    return about | {"parts": {part_id: document["parts"][part_id] for part_id in _part_ids(document, selection)}}


def _input(documents: Iterable[Document], name: str, selection: Selection) -> Iterable[Any]:
    if FORMATS[name].takes == "documents":
        return (_data(document, selection) for document in documents)
    drawn = FORMATS[name].shows_drawings or selection.players  # who are told of a plan that they could see
    shown = (page_of(document, selection, drawn=drawn) for document in documents)
    if FORMATS[name].streams:
        return shown
    held, booklets = [], 0
    for page in shown:
        held.append(page)
        booklets += page.size == "booklet"
        check_size(name, len(held), booklets)
    return held


def check_size(name: str, count: int, booklets: int) -> None:
    if count > limits.BOOKLET and not FORMATS[name].streams:
        raise OptionError(f"The limit for {name} is {limits.BOOKLET} documents. Ask for fewer, or use jsonl or csv.")
    if name == "pdf" and booklets > limits.PDF_BOOKLETS:
        raise OptionError(f"The limit for one PDF is {limits.PDF_BOOKLETS} adventures. Ask for fewer.")


def _module(name: str) -> Any:
    return import_module(f"raggen.formats.{FORMATS[name].module}")


def chunks(
    documents: Iterable[Document], name: str, settings: Settings, selection: Selection = EVERYTHING
) -> Iterator[bytes]:
    if FORMATS[name].folder:
        raise OptionError(f"The {name} format is a folder. Name one with -o FOLDER.")
    written: Iterator[bytes] = _module(name).write(_input(documents, name, selection), settings)
    return written


def save(
    documents: Iterable[Document],
    name: str,
    path: str | os.PathLike[str],
    settings: Settings,
    selection: Selection = EVERYTHING,
) -> None:
    if FORMATS[name].folder:
        from raggen.formats import filing

        filing.save(_input(documents, name, selection), _module(name), path)
    else:
        files.write_atomically(path, chunks(documents, name, settings, selection))
