"""The manual's links lead somewhere, and the tour quotes the firmware as it is."""

import ast
import re
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "wordlists" / "README.md", *sorted(DOCS.glob("*.md"))]
SOURCE_FOLDERS = ("firmware", "host", "tools", "benchmarks", "tests")

FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def read(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return FENCED.sub("", read(page))


def links(text):
    """The targets that are not web addresses."""
    return [target for target in re.findall(r"\]\(([^)]+)\)", text) if "://" not in target]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, target):
    name, _, anchor = target.partition("#")
    path = page.parent / name if name else page
    return path.exists() and (not anchor or anchor in anchors(path))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_anchor_resolves(page):
    assert [target for target in links(prose(page)) if not resolves(page, target)] == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / target.partition("#")[0] for target in links(prose(ROOT / "README.md"))}
    assert set(DOCS.glob("*.md")) - linked == set()


def test_every_page_that_the_source_mentions_exists():
    mentions = [
        (path.relative_to(ROOT).as_posix(), page)
        for folder in SOURCE_FOLDERS
        for path in (ROOT / folder).rglob("*.py")
        for page in re.findall(r"docs/[\w-]+\.md", read(path))
    ]
    assert mentions
    assert [(source, page) for source, page in mentions if not (ROOT / page).exists()] == []


def is_quoted(excerpt, source):
    """Whole lines in a row, at any depth of indentation."""
    lines, length = source.splitlines(keepends=True), excerpt.count("\n")
    return any(
        textwrap.dedent("".join(lines[at : at + length])) == excerpt for at in range(len(lines))
    )


def test_each_excerpt_of_the_tour_is_in_the_file_last_linked_before_it():
    tour = read(DOCS / "tour.md")
    excerpts = list(FENCED.finditer(tour))
    assert excerpts
    for excerpt in excerpts:
        file = [target for target in links(tour[: excerpt.start()]) if target.endswith(".py")][-1]
        assert is_quoted(excerpt[2], read(DOCS / file)), f"{file} no longer has:\n{excerpt[2]}"


def firmware_methods():
    return {
        f"{node.name}.{member.name}"
        for path in (ROOT / "firmware").rglob("*.py")
        for node in ast.walk(ast.parse(read(path)))
        if isinstance(node, ast.ClassDef)
        for member in node.body
        if isinstance(member, ast.FunctionDef)
    }


@pytest.mark.parametrize("page", ["tour.md", "internals.md"])
def test_the_methods_named_are_the_firmwares(page):
    named = set(re.findall(r"`([A-Z][a-z]\w*\.\w+)`", prose(DOCS / page)))
    assert named
    assert named - firmware_methods() == set()
