"""Text as XlsxWriter must be given it."""

from xml.sax.saxutils import escape


def literal(text: str) -> str:
    """XlsxWriter takes text within <r> and </r> for the XML of rich text."""
    is_like_xml = text.startswith("<r>") and text.endswith("</r>")
    return f"<r><t>{escape(text)}</t></r>" if is_like_xml else text
