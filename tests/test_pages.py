"""Every page of the built book, in Chromium. Run `make book` first."""

import re
import shutil
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[1]
BOOK = ROOT / "_build" / "html"
PAGES = re.findall(r"(?:root|file): (\S+)", (ROOT / "_toc.yml").read_text())
BROWSER = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
pytestmark = [
    pytest.mark.skipif(not (BOOK / "index.html").exists(), reason="run `make book` first"),
    pytest.mark.skipif(not BROWSER, reason="needs chromium or google-chrome"),
]

PROSE = """() => {
    const article = document.querySelector("article.bd-article").cloneNode(true);
    article.querySelectorAll("pre, code, .sig, script, style, mjx-container")
        .forEach(element => element.remove());
    return article.textContent;
}"""
RAW_MARKUP = re.compile(r"\\[a-zA-Z(\[]|\$|```|:::|\{[a-z:-]+\}|\*\*\w|\]\(|:(?:label|class):")


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=BOOK)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=flags)


@pytest.fixture
def visit(browser, site):
    """Opens a page, and gives it with the list of everything that has gone wrong on it."""
    context = browser.new_context()
    context.route(lambda url: not url.startswith(site), lambda route: route.abort())

    def opened(address, width=1300):
        page, faults = context.new_page(), []
        page.set_viewport_size({"width": width, "height": 800})
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
        page.goto(site + address)
        page.evaluate("window.MathJax?.startup?.promise?.then(() => 0)")
        return page, faults

    yield opened
    context.close()


@cache
def anchors(file):
    return set(re.findall(r'\bid="([^"]+)"', file.read_text(encoding="utf-8")))


def broken_links(page, site):
    for link in set(page.eval_on_selector_all("a[href]", "links => links.map(a => a.href)")):
        if link.startswith(site):
            parts = urlsplit(link)
            file, anchor = BOOK / unquote(parts.path).lstrip("/"), unquote(parts.fragment)
            if not file.is_file() or (anchor and anchor not in anchors(file)):
                yield link


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


@pytest.mark.parametrize("width", [1300, 375])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_sound(visit, site, name, width):
    page, faults = visit(f"{name}.html", width)
    assert not faults
    assert not list(broken_links(page, site))
    assert not RAW_MARKUP.findall(page.evaluate(PROSE))
    assert page.locator("[data-mjx-error]").count() == 0
    assert overflow(page) <= 0


def test_the_checks_notice_a_spoilt_page(visit, site):
    page, faults = visit("book/welcome.html", 375)
    spoiler = """<p style="width: 900px">$x$ <a href="#nowhere">link</a> <img src="no.png"></p>"""
    with page.expect_response("**/no.png"):
        page.locator("h1").last.evaluate(
            "(h, html) => h.insertAdjacentHTML('afterend', html)", spoiler
        )
    assert faults and list(broken_links(page, site)) and overflow(page) > 0
    assert RAW_MARKUP.findall(page.evaluate(PROSE))


def test_search_finds_a_cyrillic_word(visit):
    page, faults = visit("search.html?q=мостал")
    expect(page.locator("#search-results")).to_contain_text("From belief to behaviour")
    assert not faults


@pytest.mark.parametrize("width", [1300, 375])
def test_a_solution_unfolds(visit, width):
    page, _ = visit("notebooks/01-stress-as-inference.html", width)
    solution = page.locator(".solution").first
    expect(solution.locator("pre").first).not_to_be_visible()
    solution.get_by_role("button", name="Toggle hidden content").click()
    expect(solution.locator("pre").first).to_be_visible()
