"""From the start page to a plain page, and from there to the live lesson."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.lab import PATIENCE, chromium
from tests.site.hosting import hosting
from tests.teaching import LESSON, small_course, teach

pytestmark = pytest.mark.slow


def test_a_reader_goes_from_the_start_page_to_a_plain_page_and_back_to_the_live_lesson(tmp_path, pyodide):
    teach(folder := small_course(tmp_path / "course"), "release")
    teach(folder, "site", "--output", tmp_path / "www/a b", "--pyodide", pyodide)
    with hosting(tmp_path / "www", "a%20b/") as host, chromium() as browser:
        context = browser.new_context(viewport={"width": 800, "height": 500})
        context.set_default_timeout(PATIENCE * 1000)
        (start := context.new_page()).goto(host.url())
        with context.expect_page() as opened:
            start.get_by_role("link", name="Read without running").click()
        assert serious_faults(start, "#ols-start") == []
        start.close()
        page = opened.value
        page.get_by_role("link", name="Doubling").click()
        expect(page.locator("#doubled-task math")).to_be_visible()
        page.locator("#written-length").get_by_role("link", name="Open it live").click()
        expect(page.get_by_role("tab", name=f"{LESSON}.ipynb")).to_be_visible()
        expect(
            page.locator(".jp-Notebook").get_by_text("Why does the length double?").last
        ).to_be_in_viewport()
    assert host.elsewhere == []
