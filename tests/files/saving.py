"""One table, saved in each of the ways that people save it."""

import csv
import html
import io
import unicodedata

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def text(rows, delimiter=",", encoding="utf-8", newline="\n", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=newline, **options).writerows(rows)
    return out.getvalue().encode(encoding)


def xlsx(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.create_sheet("Feuil2")
    book.save(out)
    return out.getvalue()


def ods(rows):
    document, table, out = OpenDocumentSpreadsheet(), Table(name="Feuille1"), io.BytesIO()
    for row in rows:
        table.addElement(line := TableRow())
        for cell in row:
            line.addElement(box := TableCell(valuetype="string"))
            box.addElement(P(text=cell))
        line.addElement(TableCell(numbercolumnsrepeated=16000))
    table.addElement(padding := TableRow(numberrowsrepeated=1_048_000))
    padding.addElement(TableCell(numbercolumnsrepeated=1024))
    document.spreadsheet.addElement(table)
    document.write(out)
    return out.getvalue()


def web_page(rows):
    lines = ("".join(f"<td>{html.escape(cell) or '&nbsp;'}" for cell in row) for row in rows)
    page = f"<html><style>td {{}}</style><body><table><tr>{'<tr>'.join(lines)}</table></body></html>"
    return page.encode("ascii", "xmlcharrefreplace")


WAYS = {
    "plain": text,
    "french excel": lambda rows: text(rows, ";", "cp1252", "\r\n"),
    "bom and quotes": lambda rows: text(rows, ";", "utf-8-sig", quoting=csv.QUOTE_ALL),
    "unicode text": lambda rows: text(rows, "\t", "utf-16", "\r\n"),
    "utf-16 with no mark": lambda rows: text(rows, ";", "utf-16-le"),
    "old mac": lambda rows: text(rows, ";", "mac_roman", "\r"),
    "sep line": lambda rows: b"sep=;\r\n" + text(rows, ";"),
    "decomposed": lambda rows: unicodedata.normalize("NFD", text(rows).decode()).encode(),
    "padded": lambda rows: text([[f" {cell}\u00a0" for cell in row] + ["", ""] for row in rows], ";"),
    "empty rows": lambda rows: text([line for row in rows for line in ([], row, [""] * len(row))], ";"),
    "first column empty": lambda rows: xlsx([["", *row] for row in rows]),
    "xlsx": xlsx,
    "ods": ods,
    "web page": web_page,
    "escaped": lambda rows: text(rows, ";").decode().replace("é", "&eacute;").replace("'", "&#39;").encode(),
}
