"""The lines of a LibreOffice text, as they show on its page."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from engine.files import office
from engine.files.text_styles import Style, hiding_styles

_TEXT = "urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_OFFICE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_DRAWING = "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_SIGNS = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
# Comments, footnotes, deleted passages, the hints above a word, a heading's number, and macros.
_NOT_TEXT = {f"{_OFFICE}annotation"} | {
    f"{_TEXT}{name}" for name in ("note", "tracked-changes", "ruby-text", "number", "script")
}
# In the file, these only lay out the XML: real tabs, breaks and runs of spaces are elements.
_XML_SPACING = re.compile(r"[ \t\r\n]*[\t\r\n][ \t\r\n]*")
_MOST_SPACES = 100


def _style(element: Element) -> Style:
    display = next(filter(None, (formatting.get(f"{_TEXT}display") for formatting in element)), None)
    return Style(element.get(f"{_STYLE}parent-style-name", ""), None if display is None else display == "none")


def _is_left_out(element: Element) -> bool:
    """Sections and fields say by themselves that they are hidden, without a style."""
    is_hidden = element.get(f"{_TEXT}display") == "none" or element.get(f"{_TEXT}is-hidden") == "true"
    return is_hidden or element.tag in _NOT_TEXT


def _shown(text: str | None, hidden: bool) -> str:
    return "" if hidden or not text else _XML_SPACING.sub(" ", text)


def _sign(element: Element) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    return _SIGNS.get(element.tag, "")


class _DocumentText:
    def __init__(self, *parts: Element) -> None:
        styles = (style for part in parts for style in part.iter(f"{_STYLE}style"))
        self._hiding = hiding_styles({style.get(f"{_STYLE}name", ""): _style(style) for style in styles})

    def _is_hidden(self, element: Element, inherited: bool) -> bool:
        return self._hiding.get(element.get(f"{_TEXT}style-name", ""), inherited)

    def _text(self, parent: Element, hidden: bool, boxes: list[str]) -> str:
        """What stands on the line itself. The lines of the frames and shapes anchored there are added to `boxes`."""
        pieces = [_shown(parent.text, hidden)]
        for element in parent:
            if not element.tag.startswith(_TEXT):
                if not hidden and element.tag not in _NOT_TEXT:
                    boxes += filter(str.strip, self.lines(element))
            elif sign := _sign(element):
                pieces.append("" if hidden else sign)
            elif (element.text or len(element)) and not _is_left_out(element):
                pieces.append(self._text(element, self._is_hidden(element, hidden), boxes))
            pieces.append(_shown(element.tail, hidden))
        return "".join(pieces)

    def _paragraph(self, paragraph: Element) -> list[str]:
        if any(map(_is_left_out, paragraph.iter(f"{_TEXT}hidden-paragraph"))):
            return []
        boxes: list[str] = []
        hidden = self._is_hidden(paragraph, False)
        line = self._text(paragraph, hidden, boxes)
        is_blank_on_the_page = not hidden and not boxes and not any(paragraph.itertext())
        return [line, *boxes] if line or is_blank_on_the_page else boxes

    def lines(self, parent: Element) -> Iterator[str]:
        for element in parent:
            if element.tag in _PARAGRAPHS:
                yield from self._paragraph(element) if element.text or len(element) else [""]
            elif len(element) and not _is_left_out(element):
                is_a_shape = element.tag.startswith(_DRAWING)
                yield from filter(str.strip, self.lines(element)) if is_a_shape else self.lines(element)


def lines(archive: zipfile.ZipFile) -> Iterator[str]:
    """A frame comes after the paragraph that it is anchored in."""
    office.check_size(archive, {"styles.xml"}.intersection(archive.namelist()) | {"content.xml"})
    content = office.parse(archive, "content.xml")
    return _DocumentText(office.parse(archive, "styles.xml"), content).lines(content)
