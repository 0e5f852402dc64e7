"""Look inside a zipped workbook for what the cell reader does not tell: sizes, error cells and code formats."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from reidlib.data.reading import limits
from reidlib.problems import refusal
from reidlib.text import Phrase

_BLOCK = 8 * limits.MEGABYTE
_MAX_PARSED_BYTES = 64 * limits.MEGABYTE
# Cells that close themselves hold formatting only, and take no room when the sheet is loaded.
_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,})[0-9]+"[^>/]*>')
_FAR_ROW = re.compile(rb' r="[A-Z]+([0-9]{5,12})"[^>/]*>')
_UNCOMPUTED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_UNCOMPUTED_TEXT = re.compile(rb' t="str"[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)</c>')
_CODE_FORMAT = re.compile(r"0[0-]*0")


@dataclass
class SheetFacts:
    """What one sheet's XML shows."""

    n_errors: int = 0
    n_uncomputed: int = 0  # formulas saved without a result
    padded: list[tuple[int, int, str]] = field(default_factory=list)  # row and column from 0, and a format like 000-00


def inspect_archive(data: bytes, name: str) -> dict[str, SheetFacts]:
    """Refuse a zip file that is no workbook or would not fit in memory; return the facts of each xlsx sheet."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = set(archive.namelist())
        limits.check_unpacked_size(name, sum(member.file_size for member in archive.infolist()))
        if not members & {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}:
            kind = Phrase("reading.kind.document" if "[Content_Types].xml" in members else "reading.kind.archive")
            raise refusal("file_other_format", file=name, kind=kind)
        # zipfile stops at a member's declared size, so a member that understates it fails its checksum here.
        if archive.testzip() is not None:
            raise zipfile.BadZipFile
        if "xl/workbook.xml" not in members:
            return {}
        formats = _code_formats(_parse(archive, "xl/styles.xml", name)) if "xl/styles.xml" in members else {}
        paths = _sheet_paths(archive, name)
        return {sheet: _scan(archive, path, formats, name) for sheet, path in paths.items() if path in members}


def _parse(archive: zipfile.ZipFile, path: str, name: str) -> ElementTree.Element:
    if archive.getinfo(path).file_size > _MAX_PARSED_BYTES:
        raise refusal("file_workbook_damaged", file=name)
    return ElementTree.fromstring(archive.read(path))


def _sheet_paths(archive: zipfile.ZipFile, name: str) -> dict[str, str]:
    targets = {link.get("Id"): link.get("Target", "") for link in _parse(archive, "xl/_rels/workbook.xml.rels", name)}
    paths = {}
    for sheet in _parse(archive, "xl/workbook.xml", name).iterfind(".//{*}sheet"):
        target = targets.get(next((value for key, value in sheet.items() if key.endswith("}id")), None), "")
        paths[sheet.get("name", "")] = "xl/" + target.removeprefix("/").removeprefix("xl/")
    return paths


def _code_formats(styles: ElementTree.Element) -> dict[bytes, str]:
    """Return the formats that only pad with zeros, by style number."""
    codes = {
        entry.get("numFmtId"): re.sub(
            r'\[[^\]]*\]|[\\"]', "", entry.get("formatCode", "").removesuffix(";@").split(";")[-1]
        )
        for entry in styles.iterfind(".//{*}numFmt")
    }
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number).encode(): code for number, code in enumerate(used) if _CODE_FORMAT.fullmatch(code)}


def _scan(archive: zipfile.ZipFile, path: str, formats: dict[bytes, str], name: str) -> SheetFacts:
    facts, n_rows, n_columns = SheetFacts(), 1, 1
    styled = re.compile(rb' r="([A-Z]+)([0-9]+)"[^>]* s="(' + b"|".join(formats) + rb')"')
    for block in _blocks(archive, path):
        # The cell reader allocates the whole rectangle, so one stray cell far away could take all memory.
        n_columns = max([n_columns, *(_column_number(letters[:8]) for letters in set(_FAR_COLUMN.findall(block)))])
        n_rows = max([n_rows, *map(int, set(_FAR_ROW.findall(block)))])
        limits.check_sheet_shape(name, n_rows, n_columns)
        facts.n_errors += block.count(b' t="e"')
        if b"</f>" in block:
            facts.n_uncomputed += len(_UNCOMPUTED.findall(block)) - len(_UNCOMPUTED_TEXT.findall(block))
        for letters, row, style in styled.findall(block) if formats else ():
            facts.padded.append((int(row) - 1, _column_number(letters) - 1, formats[style]))
    return facts


def _blocks(archive: zipfile.ZipFile, path: str) -> Iterator[bytes]:
    """Yield a sheet's XML in pieces that end between cells."""
    with archive.open(path) as member:
        rest = b""
        while block := member.read(_BLOCK):
            whole, end, rest = (rest + block).rpartition(b"c>")
            yield whole + end
            rest = rest[-_BLOCK:]
        yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
