"""The lines of a Word document, as they show on its page."""

import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from engine.files import office
from engine.files.text_styles import Style, hiding_styles

_ALTERNATIVES = "http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "‑"}
# Deleted and moved passages, the hints above a word, and formatting (whose tab stops are no tabs).
_NOT_TEXT = ("del", "moveFrom", "rt", "pPr", "rPr")
_OFF = ("0", "false", "off")


def main_part(archive: zipfile.ZipFile) -> str:
    """The name of the part that holds the text, or "" if this is no Word document."""
    part = office.related_part(archive, "", "officeDocument") or "word/document.xml"
    is_another_program = part.startswith(("xl/", "ppt/", "visio/"))
    return part if part in archive.namelist() and not is_another_program else ""


class _DocumentText:
    def __init__(self, document: Element, styles: Element) -> None:
        # Strict Open XML has the same names in another namespace.
        self._prefix = document.tag.removesuffix("document")
        self._hiding = hiding_styles(
            {
                style.get(f"{self._prefix}styleId", ""): Style(
                    self._value(style, "basedOn"), self._vanishes(self._child(style, "rPr"))
                )
                for style in styles
            }
        )

    def _name(self, element: Element) -> str:
        return element.tag.removeprefix(self._prefix)

    def _child(self, element: Element | None, name: str) -> Element | None:
        if element is not None:
            for child in element:
                if child.tag == self._prefix + name:
                    return child
        return None

    def _value(self, element: Element | None, name: str, attribute: str = "val") -> str:
        child = self._child(element, name)
        return "" if child is None else child.get(self._prefix + attribute, "")

    def _vanishes(self, formatting: Element | None) -> bool | None:
        """None if this formatting does not say."""
        if self._child(formatting, "vanish") is None:
            return None
        return self._value(formatting, "vanish") not in _OFF

    def _is_hidden(self, formatting: Element | None, in_hidden_paragraph: bool) -> bool:
        if formatting is None:
            return in_hidden_paragraph
        if (vanishes := self._vanishes(formatting)) is not None:
            return vanishes
        return self._hiding.get(self._value(formatting, "rStyle"), in_hidden_paragraph)

    def _text(self, parent: Element, in_hidden_paragraph: bool, boxes: list[str]) -> str:
        """What stands on the line itself. The lines of the text boxes anchored there are added to `boxes`."""
        pieces = []
        for element in parent:
            name = self._name(element)
            if name == "t":
                pieces.append(element.text or "")
            elif name in _SIGNS:
                pieces.append(_SIGNS[name])
            elif name in _NOT_TEXT or len(element) == 0:
                continue
            elif name == "txbxContent":
                boxes += filter(str.strip, self.lines(element))
            elif name == _ALTERNATIVES:
                pieces.append(self._one_alternative(element, in_hidden_paragraph, boxes))
            elif name != "r" or not self._is_hidden(self._child(element, "rPr"), in_hidden_paragraph):
                pieces.append(self._text(element, in_hidden_paragraph, boxes))
        return "".join(pieces)

    def _one_alternative(self, alternatives: Element, in_hidden_paragraph: bool, boxes: list[str]) -> str:
        """Word stores a drawing again for older programs. The first copy that holds any text is read."""
        boxes_before = len(boxes)
        for alternative in alternatives:
            text = self._text(alternative, in_hidden_paragraph, boxes)
            if text or len(boxes) > boxes_before:
                return text
        return ""

    def _paragraphs(self, parent: Element) -> Iterator[Element]:
        for element in parent:
            name = self._name(element)
            if name == "p":
                yield element
            elif name == _ALTERNATIVES and len(element):
                yield from self._paragraphs(element[0])
            elif name not in _NOT_TEXT and len(element):
                yield from self._paragraphs(element)

    def _runs_on(self, layout: Element | None, hidden: bool) -> bool:
        """Whether the next paragraph shows on the same line: after a drop cap, or a hidden or deleted line break."""
        if layout is None:
            return False
        line_break = self._child(layout, "rPr")
        is_drop_cap = self._value(layout, "framePr", "dropCap") in ("drop", "margin")
        is_removed = any(self._child(line_break, change) is not None for change in ("del", "moveFrom"))
        return is_drop_cap or is_removed or self._is_hidden(line_break, hidden)

    def lines(self, parent: Element) -> Iterator[str]:
        line: list[str] = []
        boxes: list[str] = []
        for paragraph in self._paragraphs(parent):
            # The short way for a blank line, of which a file within the limits can hold half a million.
            if len(paragraph) == 0 and not line:
                yield ""
                continue
            layout = self._child(paragraph, "pPr")
            hidden = self._hiding.get(self._value(layout, "pStyle"), False)
            line.append(self._text(paragraph, hidden, boxes))
            if not self._runs_on(layout, hidden):
                if any(line) or not boxes:
                    yield "".join(line)
                yield from boxes
                line, boxes = [], []
        yield from filter(None, ["".join(line), *boxes])


def lines(archive: zipfile.ZipFile, part: str) -> Iterator[str]:
    """A text box comes after the paragraph that it is anchored in."""
    styles = office.related_part(archive, part, "styles") or "word/styles.xml"
    office.check_size(archive, {part, styles}.intersection(archive.namelist()))
    document = office.parse(archive, part)
    return _DocumentText(document, office.parse(archive, styles)).lines(document)
