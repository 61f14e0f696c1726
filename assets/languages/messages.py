"""Keeps the translations in this folder in step with the messages in the code.

    refresh [TAG...] rewrites the template, pong.pot, and merges it into each TAG.po
    add TAG NAME     starts TAG.po, for the language that calls itself NAME
    check [TAG...]   fails on a missing or stale message, or on arguments that do not match
"""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import page_texts

ROOT = Path(os.environ.get("PONG_SOURCE", Path(__file__).resolve().parents[2]))
FOLDER = ROOT / "assets/languages"
TEMPLATE = FOLDER / "pong.pot"

# The functions and macros of client/language/language.h, and which arguments hold the English.
KEYWORDS = ("tr:2", "tr_in:2c,3", "tr_plural:3,4", "MSGID:1", "MSGID_IN:1c,2")
FORMATS = ("tr:2", "tr_in:3", "tr_plural:3", "tr_plural:4", "MSGID:1", "MSGID_IN:2")
LAYOUT = ("--add-location=file", "--width=100")
# What client/language/format.c understands. msgfmt compares a translation's with the English.
CONVERSION = re.compile(r"%%|%([1-9]\$)?[+0']*\d*(\.\d+)?[lz]*[sduf]")
# A call whose message is a macro, a variable or a choice, which xgettext would pass over.
HIDDEN_MESSAGE = re.compile(r'\btr(?:\((?!const |\.)|_in\((?!const )[^,;]+,)[^,;]+,\s*[^\s"/]')
# A Text holds 768 bytes, and some are for the arguments.
BYTES_LIMIT = 640
NAME_CHARACTERS, LEAST_NAMES = 20, 500


@dataclass
class Entry:
    english: str  # the plural, if there is one, since that has every argument
    forms: list[str]
    fuzzy: bool


Catalogue = dict[tuple[str, ...], Entry]


def run(*command: object, stdin: str = "") -> str:
    return subprocess.run([str(word) for word in command], cwd=ROOT, input=stdin, check=True,
                          stdout=subprocess.PIPE, encoding="utf-8").stdout


def sources() -> list[Path]:
    return sorted(path.relative_to(ROOT) for top in ("client", "shared") for path in (ROOT / top).rglob("*.[ch]"))


def extract() -> str:
    """The template's text."""
    with tempfile.NamedTemporaryFile("w", suffix=".pot", encoding="utf-8") as page:
        page.write(page_texts.as_template((ROOT / page_texts.INDEX).read_text("utf-8")))
        page.flush()
        template = run("xgettext", "--from-code=UTF-8", "--add-comments=TRANSLATORS:", "--keyword",
                       *(f"--keyword={word}" for word in KEYWORDS),
                       *(f"--flag={word}:c-format" for word in FORMATS), *LAYOUT, "--foreign-user",
                       "--package-name=Pong", "--output=-", *sources(), page.name)
    template = template.replace("charset=CHARSET", "charset=UTF-8")
    return re.sub(r'"POT-Creation-Date:.*\n', "", template)


def parse(po: str) -> Catalogue:
    """Keyed by context, message and plural. The header and obsolete entries are left out."""
    catalogue = {}
    for block in re.sub(r'"\n"', "", run("msgcat", "--no-wrap", "-", stdin=po)).split("\n\n"):
        fields = {name: json.loads(text) for name, text in re.findall(r'^(msg\S+) (".*")$', block, re.M)}
        if fields.get("msgid"):
            key = tuple(fields.get(name, "") for name in ("msgctxt", "msgid", "msgid_plural"))
            forms = [text for name, text in fields.items() if name.startswith("msgstr")]
            catalogue[key] = Entry(key[2] or key[1], forms, bool(re.search("^#,.*fuzzy", block, re.M)))
    return catalogue


def names_fault(lines: str) -> str | None:
    count = 0
    for line in lines.split("\n"):
        choices = [part.split("|") for part in re.split("[{}]", line)]
        count += math.prod(len(set(words)) for words in choices)
        longest = "".join(max(words, key=len) for words in choices)
        if not 0 < len(longest) <= NAME_CHARACTERS:
            return f'"{longest}" must have 1 to {NAME_CHARACTERS} characters'
    return f"{count} names, of {LEAST_NAMES} needed" if count < LEAST_NAMES else None


def entry_fault(context: str, entry: Entry) -> str | None:
    if not all(entry.forms):
        return "not translated"
    if entry.fuzzy:
        return "marked fuzzy: check it against the English, and remove the mark"
    if context == "made-up names":
        return names_fault(entry.forms[0])
    if any(len(form.encode()) > BYTES_LIMIT for form in entry.forms):
        return f"longer than {BYTES_LIMIT} bytes"
    return None


def translation_faults(path: Path, wanted: Catalogue) -> list[str]:
    compiled = subprocess.run(["msgfmt", "--check", "--output-file", os.devnull, path],
                              stderr=subprocess.PIPE, encoding="utf-8", check=False)
    if compiled.returncode != 0:
        return [compiled.stderr]
    found = parse(path.read_text("utf-8"))
    faults = dict.fromkeys(wanted.keys() - found.keys(), "missing: run ./run messages")
    faults |= dict.fromkeys(found.keys() - wanted.keys(), "stale: run ./run messages")
    faults |= {key: fault for key in found.keys() & wanted.keys() if (fault := entry_fault(key[0], found[key]))}
    return [f"{path.name}: {key[1]!r}: {fault}" for key, fault in sorted(faults.items())]


def english_faults(wanted: Catalogue) -> list[str]:
    faults = [f"{key[1]!r}: only %s, %d, %u and %f can be formatted" for key, entry in wanted.items()
              if key[0] != page_texts.CONTEXT and "%" in CONVERSION.sub("", entry.english)]
    return faults + [f"{path}: the message must be a literal in {match[0]!r}" for path in sources()
                     for match in HIDDEN_MESSAGE.finditer((ROOT / path).read_text("utf-8"))]


def check(*tags: str) -> None:
    wanted = parse(extract())
    faults = english_faults(wanted)
    for path in [FOLDER / f"{tag}.po" for tag in tags] or sorted(FOLDER.glob("*.po")):
        faults += translation_faults(path, wanted)
    if TEMPLATE.exists() and parse(TEMPLATE.read_text("utf-8")).keys() != wanted.keys():
        faults.append(f"{TEMPLATE.name} is stale: run ./run messages")
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(wanted)} messages, and no faults")


def refresh(*tags: str) -> None:
    TEMPLATE.write_text(extract(), "utf-8")
    for path in [FOLDER / f"{tag}.po" for tag in tags] or sorted(FOLDER.glob("*.po")):
        merged = run("msgmerge", "--quiet", "--previous", *LAYOUT, path, TEMPLATE)
        path.write_text(run("msgattrib", "--no-obsolete", "--force-po", *LAYOUT, stdin=merged), "utf-8")


def add(tag: str, name: str) -> None:
    path = FOLDER / f"{tag}.po"
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})?", tag) or path.exists():
        sys.exit(f"{tag} must be the tag of a new language, such as de or pt-BR")
    po = run("msginit", "--no-translator", f"--locale={tag.replace('-', '_')}.UTF-8", "--input=-",
             "--output-file=-", stdin=extract())
    if "nplurals=INTEGER" in po:
        print(f"gettext does not know the plural rule of {tag}: write it in the header, as Plural-Forms")
    path.write_text(po.replace('"MIME-Version', f'"X-Language-Name: {name}\\n"\n"MIME-Version'), "utf-8")


if __name__ == "__main__":
    COMMANDS = {"refresh": refresh, "add": add, "check": check}
    if len(sys.argv) < 2 or sys.argv[1] not in COMMANDS or (sys.argv[1] == "add" and len(sys.argv) != 4):
        sys.exit(__doc__)
    COMMANDS[sys.argv[1]](*sys.argv[2:])
