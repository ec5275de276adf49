"""The manual leads only to pages, headings, files and options that exist."""

import re

import pytest

from project import ROOT, sector0

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text())
    assert [link for link in links if not leads_somewhere(page, link)] == []


@each_page
def test_sources_that_are_named_exist(page):
    folders = "|".join(path.name for path in ROOT.iterdir() if path.name != "build")
    paths = re.findall(rf"`((?:{folders})/[\w/.*-]*)`", page.read_text())
    assert [path for path in paths if not any(ROOT.glob(path))] == []


@each_page
def test_examples_use_options_that_help_lists(page):
    text = page.read_text()
    for command, rest in re.findall(r"(?:^ *|`)sector0 ([a-z]\w+)([^`#\n]*)", text, re.M):
        listed = re.findall(r"--?[a-z-]+", sector0(command, "--help").stdout)
        assert set(re.findall(r" (--?[a-z-]+)", rest)) <= {*listed, "--help"}, command + rest


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)", PAGES[0].read_text()))
    assert listed == {page.name for page in PAGES[1:]}
