"""The report, in Chromium."""

import base64
import re
import shutil
import zlib

import pytest
from playwright.sync_api import expect, sync_playwright
from support import Scripted, boxed_gold, evaluate, need

from eval_atlas.cli.main import main

MARKUP = '</script><img src=x onerror="document.title=1"><b>bold</b>'
TASKS = ["poetav2_min", "sailcompass"]


@pytest.fixture
def report(tmp_path):
    def sloppy(request):
        return [boxed_gold(request), MARKUP, r"\boxed{Neutro}", boxed_gold(request)][request.doc_id % 4]

    secrets = {"api_key": "sk-secret", "header": {"Authorization": "sk-secret"}}
    evaluate(TASKS, model_args={"model": "careful", **secrets}, save_to=tmp_path)
    evaluate(TASKS, Scripted(sloppy), model_args={"model": f"sloppy{MARKUP}"}, save_to=tmp_path)
    assert main(["report", str(tmp_path), "--output", str(tmp_path / "report.html")]) == 0
    return tmp_path / "report.html"


def test_no_secret_is_in_the_page(report):
    page = report.read_text()
    chunks = [zlib.decompress(base64.b64decode(text)).decode() for text in re.findall(r'id="chunk-\d+">([^<]*)', page)]
    assert len(chunks) == 36 and not any("sk-secret" in text for text in (page, *chunks))


def test_charts_matrices_and_the_sample_browser(report):
    need(chromium := shutil.which("chromium"), "chromium on the PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        problems, fetched = [], []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(report.as_uri())

        titles = ["poetav2_min", "sailcompass", *(f"sailcompass by {way}" for way in ("kind", "language", "task"))]
        expect(page.locator("#scores h3")).to_have_text(titles)
        hatebr = page.locator("#scores tbody", has_text="poetav2_min_hatebr")
        expect(hatebr.locator("strong")).to_have_text(["1.000", "0.500"])
        expect(hatebr).to_contain_text("75%")
        assert hatebr.locator(".chance").first.evaluate("mark => mark.style.left") == "50%"
        counts = page.locator("#matrices table", has_text="poetav2_min_hatebr").first.locator("td")
        expect(counts).to_have_text(["4", "0", "0", "0", "4", "0"])

        hatebr.get_by_role("link").click()
        for show, count in (("all", 8), ("wrong", 4), ("disagree", 4), ("format", 2)):
            page.select_option("#show", show)
            expect(page.locator("#count")).to_have_text(f"1–{count} of {count}")
        expect(page.locator("article .reply").nth(1)).to_have_text(MARKUP)
        expect(page.locator("article .prompt").first).to_contain_text("Comentário:")
        page.select_option("#run", label="careful")
        expect(page.locator("#count")).to_have_text("no rows")

        page.select_option("#show", "all")
        page.select_option("#task", label="sailcompass_flores_en_th")
        expect(page.locator("article[lang=th] .gold", has_text="เราซื้อข้าวและปลาที่ตลาด")).to_have_count(1)
        page.select_option("#task", "")
        page.click("#next")
        expect(page.locator("#count")).to_contain_text("21–40")
        assert (page.locator("img, b").count(), problems, fetched) == (0, [], [report.as_uri()])
