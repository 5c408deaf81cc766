"""XML from strangers: no entities, and only so much nesting and so many elements."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from fullround_rules.errors import Refusal

MAX_DEPTH = 40
MAX_ELEMENTS = 300_000
MAX_ATTRIBUTES = 1_000_000

_CHUNK = 2**20


class _Source:
    """Large pieces, since some versions of expat start a long tag again with each one."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def read(self, _: int = 0, /) -> str:
        self._at += _CHUNK
        return self._text[self._at - _CHUNK : self._at]


def parse_xml(text: str) -> Element:
    if text.count("<") > 2 * MAX_ELEMENTS or text.count("=") > MAX_ATTRIBUTES:
        raise Refusal("That XML holds more than I read at once. Save fewer characters in it.")
    # The text is decoded already, whatever encoding it names.
    text = re.sub(r"\A\s*<\?xml[^<>]{0,200}>", "", text)
    depth, root = 0, None
    try:
        for event, element in iterparse(_Source(text), ("start", "end"), forbid_dtd=True):
            depth += 1 if event == "start" else -1
            root = element
            if depth > MAX_DEPTH:
                raise Refusal(f"That XML is nested over {MAX_DEPTH} deep, the most I read.")
    except DefusedXmlException:
        raise Refusal("That XML declares entities or a DOCTYPE, which I do not read.") from None
    except ParseError as error:
        raise Refusal(
            f"That XML is broken or cut short at line {error.position[0]}. Attach the whole file."
        ) from None
    except UnicodeError:
        raise Refusal("That XML holds something that is not text.") from None
    assert isinstance(root, Element)
    return root
