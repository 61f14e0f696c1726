"""The sentences of the page's index.html: its loading screen and its link's preview.

    page_texts.py INDEX CATALOGUE...   writes index.TAG.html beside INDEX, for English and each TAG.mo
"""

import gettext
import html
import json
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

INDEX = "client/web/page/index.html"
CONTEXT = "page"

# Each pattern's second group is text that a person reads.
PLACES = (
    r"(<(?!script|style)\w[^<>]*>\s*)([^<>]*[^<>\s])(?=\s*<)",
    r'( (?:aria-label|title|placeholder)=")([^"]+)',
    r'(="(?:description|og:title|og:description|og:image:alt)" content=")([^"]+)',
)


def rewrite(page: str, change: Callable[[str], str]) -> str:
    def replace(match: re.Match[str]) -> str:
        english = " ".join(html.unescape(match[2]).split())
        return match[0] if english.lower() == "pong" else match[1] + html.escape(change(english))

    for place in PLACES:
        page = re.sub(place, replace, page)
    return page


def as_template(page: str) -> str:
    """The page's sentences, as a .pot file."""
    texts: list[str] = []

    def note(english: str) -> str:
        texts.append(english)
        return english

    rewrite(page, note)
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
    return header + "".join(
        f'\n#: {INDEX}\nmsgctxt "{CONTEXT}"\nmsgid {json.dumps(text, ensure_ascii=False)}\nmsgstr ""\n'
        for text in dict.fromkeys(texts))


def translate(index: Path, catalogue: Path) -> None:
    with catalogue.open("rb") as file:
        translations = gettext.GNUTranslations(file)
    page = rewrite(index.read_text("utf-8"), lambda english: translations.pgettext(CONTEXT, english))
    page = page.replace('<html lang="en"', f'<html lang="{catalogue.stem}"')
    index.with_name(f"index.{catalogue.stem}.html").write_text(page, "utf-8")


if __name__ == "__main__":
    shutil.copy(sys.argv[1], Path(sys.argv[1]).with_name("index.en.html"))
    for path in sys.argv[2:]:
        translate(Path(sys.argv[1]), Path(path))
