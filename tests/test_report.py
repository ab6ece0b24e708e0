"""The report, in Chromium."""

import base64
import json
import random
import re
import shutil
import unicodedata
import zlib

import pytest
from playwright.sync_api import expect, sync_playwright
from support import ROOT, TASKS, Scripted, boxed_gold, evaluate, need, saved_results, saved_samples, scores, write_rows

from eval_atlas.cli.main import main
from eval_atlas.results.models import find_models
from eval_atlas.results.report import build_report
from eval_atlas.results.report_texts import Room, Texts
from eval_atlas.spec.reply import Reply, ReplyText

MARKUP = '</script><img src=x onerror="document.title=1"><b>bold</b>'
HATEBR, SENTIMENT, AIME = "poetav2_min_hatebr", "sailcompass_wisesight_th", "aime2025_i"
FLORES = [f"sailcompass_flores_{pair}" for pair in ("en_th", "th_en", "en_vi")]
SLOPPY = f"sloppy{MARKUP}"


def careful(request):
    text = request.doc["gold"] if request.task_name in FLORES else boxed_gold(request)
    return ReplyText.of(Reply(text, ended="stop", output_tokens=10))


def sloppy(request):
    """In turn right, unreadable, wrong and cut off: by rollout on AIME, and elsewhere by row."""
    gold = request.doc["gold"]
    if request.task_name in FLORES:
        return gold if request.task_name.endswith("_en") else MARKUP
    wrong = {"Sim": "Não", "Não": "Sim"}.get(gold, "1")
    reply = [
        Reply(f"{'Devagar. ' * 200}Talvez {wrong}? \\boxed{{{gold}}} Fim.", "Cogitação", "stop", 100),
        Reply(MARKUP, ended="stop", output_tokens=100),
        Reply(f"\\boxed{{{wrong}}}", ended="stop", output_tokens=100),
        Reply("", "Sem fim", "length", 500),
    ][(request.idx if request.task_name == AIME else request.doc_id) % 4]
    return ReplyText.of(reply)


def edit_results(folder, edit):
    path = next(folder.rglob("results_*.json"))
    saved = json.loads(path.read_text())
    edit(saved)
    path.write_text(json.dumps(saved))


def report_of(*folders):
    output = folders[0].with_name("report.html")
    assert main(["report", *map(str, folders), "--output", str(output)]) == 0
    return output


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    secrets = {"api_key": "sk-secret", "header": {"Authorization": "sk-secret"}}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVAL_ATLAS_DATA", "sample")
        for place, name, reply in (("z", "careful", careful), ("a", SLOPPY, sloppy)):
            evaluate(
                ["poetav2_min", SENTIMENT, AIME, *FLORES],
                Scripted(reply, lambda request: -random.Random(str(request.args)).random() * 5),
                metadata={"aime": {"rollouts": 4}},
                model_args={"model": name, "max_length": 99999, **secrets},
                save_to=folder / place,
            )
    report_of(folder / "z", folder / "a")
    return folder


@pytest.fixture(scope="module")
def browser():
    need(chromium := shutil.which("chromium"), "chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, runs):
    """Opens a view. Whatever a test does, the page raises nothing, fetches nothing and takes no text for markup."""
    page, problems = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url))

    def go(view="", report=runs / "report.html"):
        page.goto("about:blank")
        page.goto(f"{report.as_uri()}#{view}")
        page.wait_for_selector("h1", timeout=60_000)
        assert page.locator("img, b:not(.number)").count() == 0
        return page

    expect.set_options(timeout=30_000)
    yield go
    page.close()
    assert problems == []


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title, exact=True))


def test_no_secret_or_path_is_in_the_page(runs):
    page = (runs / "report.html").read_text()
    blocks = [zlib.decompress(base64.b64decode(text)).decode() for text in re.findall(r'id="block-\d+">([^<]*)', page)]
    assert len(blocks) == 2 * 14  # an index and a chunk for each task
    assert not any(private in text for text in (page, *blocks) for private in ("sk-secret", str(runs)))


def test_the_overview_names_models_and_agrees_with_compare(visit, runs, atlas):
    page = visit()
    expect(page.locator(".banner li")).to_have_text(f"careful, {SLOPPY} ran on the bundled sample rows.")
    lines = card(page, "poetav2_min").locator("tbody tr")
    expect(lines.locator(".model")).to_have_text(["careful", SLOPPY])  # in the command's order
    first, second = (scores(saved_results(runs / place), "poetav2_min")["npm"] for place in "za")
    shown = [text.replace("−", "-") for text in lines.locator(".figure").all_inner_texts()]
    assert shown == [f"{first:.2f}", f"{second:.2f}", f"{second - first:+.2f}"]
    assert page.locator(".verdicts li").inner_text() in atlas("compare", runs / "z", runs / "a")

    card(page, "poetav2_min").get_by_role("button", name="npm").click()
    expect(page.locator(":popover-open")).to_contain_text("random guessing earns 0")


def test_a_task_shows_outcomes_tokens_baseline_and_where_the_gap_comes_from(visit):
    page = visit(f"view=details&of={HATEBR}")
    line = page.locator(".scores tbody tr").nth(1)
    expect(line.locator(".shares a")).to_have_text(["25% right", "25% wrong", "25% unreadable", "25% cut off"])
    expect(line.locator(".tokens")).to_contain_text("200")
    expect(line.locator(".versus")).to_contain_text("−0.750")
    assert re.search(r"trivial baseline 0.500 \(always (Sim|Não)\)", page.locator(".key").first.inner_text())
    expect(card(page, "All metrics").locator("a.trivial").first).to_have_text("0.250")
    gap = card(page, "Where the gap comes from").locator("td")
    expect(gap).to_have_text(["−0.250", "−0.250", "−0.250", "0", "−0.750"])
    expect(page.locator("code")).to_contain_text("data:sample")


def test_bars_and_matrix_cells_lead_to_their_rows(visit):
    page = visit(f"view=details&of={HATEBR}")
    expect(page.locator(".confusion").first.locator("th ~ td")).to_have_text(["4", "0", "0", "0", "4", "0"])
    page.locator(".stack a.unreadable").click()
    expect(page.locator("#count")).to_have_text("1–2 of 2 rows")
    expect(page.locator("article .reply").first).to_have_text(MARKUP)
    page.go_back()
    cells = page.locator(".confusion").nth(1).get_by_role("link")
    cells.first.wait_for()
    for count, address in [(cell.inner_text(), cell.get_attribute("href")) for cell in cells.all()]:
        expect(visit(address[1:]).locator("article")).to_have_count(int(count))


def test_calibration_and_directions_of_translation(visit, runs):
    saved = saved_results(runs / "a")
    sentiment = scores(saved, SENTIMENT)
    cells = card(visit(f"view=details&of={SENTIMENT}"), "Before and after calibration").locator("tbody tr").last
    assert cells.locator("td").all_inner_texts()[:2] == [
        f"{sentiment[metric]:.3f}" for metric in ("uncalibrated_exact_match", "exact_match")
    ]
    out_of, into = (scores(saved, task)["chrf_pp"] for task in FLORES[:2])
    line = card(visit(f"view=details&of={FLORES[0]}"), "Directions of translation").locator("tbody tr").last
    expect(line.locator("td")).to_have_text([f"{into:.2f}", f"{out_of:.2f}", f"{into - out_of:+.2f}"])


@pytest.mark.parametrize(
    ("filters", "rows"),
    [
        ("outcome=cut_off", [4, 8]),
        ("outcome=right&by=1", [1, 5]),
        ("outcome=wrong&models=0", []),
        ("rows=answers", [2, 3, 4, 6, 7, 8]),
        ("rows=scores&models=1", []),
        ("rows=wins&by=1", []),
        ("rows=losses&by=1&answer=(none)", [2, 4, 6, 8]),
        ("sort=worst", [2, 3, 4, 6, 7, 8, 1, 5]),
        ("q=COGITACAO+devagar", [1, 5]),
        ("q=cogitação&models=0", []),
        ('q="fim+sem"', []),
        ("row=3", [3]),
        ("page=99&sort=toString&by=x&models=7", [1, 2, 3, 4, 5, 6, 7, 8]),
    ],
)
def test_filters(visit, filters, rows):
    titles = visit(f"view=samples&of={HATEBR}&{filters}").locator("article h2").all_inner_texts()
    assert titles == [f"{HATEBR} · row {row}" for row in rows]


def test_search_finds_other_spellings_of_thai_and_vietnamese(visit, tmp_path):
    comments = ["น้ำแข็ง", unicodedata.normalize("NFD", "Đường phố Hà Nội"), "นาแขง"]
    rows = write_rows(tmp_path / "rows.jsonl", [{"comentario": text, "label_final": 1} for text in comments])
    evaluate(HATEBR, options={"data_file": rows}, save_to=tmp_path / "run")
    page = visit("view=samples", report_of(tmp_path / "run"))
    expect(page.locator(".banner")).to_contain_text("rows from a data_file")
    for query, found in (("นํ้าเเข็ง", comments[0]), ('"duong pho ha noi"', comments[1]), ("แข็ง", "แข็ง")):
        page.get_by_role("searchbox").fill(query)
        page.keyboard.press("Enter")
        expect(page.locator("article mark.found")).to_have_text([found])


def test_the_address_holds_the_view_and_paging_starts_at_the_top(visit):
    page = visit("view=samples")
    page.get_by_label("Order").select_option("worst")
    expect(page).to_have_url(re.compile("sort=worst"))
    expect(page.get_by_role("link", name="Clear filters")).to_be_visible()
    page.locator("#Next-below").scroll_into_view_if_needed()
    page.wait_for_function("() => history.state?.scroll > 1000")
    page.locator("#Next-below").click()
    expect(page.locator("#count")).to_contain_text("21–40")
    assert page.evaluate("scrollY") == 0
    titles = page.locator("article h2").all_inner_texts()
    page.reload()
    expect(page.locator("article h2")).to_have_text(titles)
    expect(page.get_by_label("Order")).to_have_value("worst")
    page.go_back()
    expect(page.locator("#count")).to_contain_text("1–20")
    assert page.evaluate("scrollY") > 1000


def test_a_row_shows_its_question_once_and_the_end_of_each_reply(visit, runs):
    sample = saved_samples(runs / "a", HATEBR)[0]
    row = visit(f"view=samples&of={HATEBR}&row=1").locator("article")
    assert row.inner_text().count(sample["doc"]["comment"]) == 1
    assert "Cogitação" not in row.inner_text() and row.inner_text().count("Devagar") < 60
    expect(row.locator("mark.answer")).to_have_text([f"\\boxed{{{sample['doc']['gold']}}}"] * 2)
    row.get_by_text("Reasoning, ").click()
    expect(row).to_contain_text("Cogitação")


@pytest.mark.parametrize("markers", ["ABC", "BCD", "กขค"])
def test_the_copy_of_a_repeated_option_that_was_marked_is_shown_as_chosen(markers, visit, tmp_path):
    write_rows(tmp_path / "rows.jsonl", [{"estado": "Acre", "cidades": ["Xapuri", "Xapuri", "Feijó"], "certa": "B"}])
    source = {"file": "rows.jsonl", "columns": {"estado": "text", "cidades": "texts", "certa": "text"}}
    task = {"include": str(ROOT / "docs/examples/my_tasks/capitais.yaml"), "task": "mine", "markers": markers}
    (tmp_path / "mine.yaml").write_text(json.dumps(task | {"sources": {"rows": source}, "eval_data": "rows"}))
    model = Scripted(loglikelihood=lambda request: -1 if "Xapuri" in request.args[1] else -9)
    evaluate("mine", model, include_path=tmp_path, save_to=tmp_path / "run")
    lines = visit("view=samples&of=mine&row=1", report_of(tmp_path / "run")).locator("article tbody tr")
    expect(lines).to_have_count(3)
    assert ["chosen" in line for line in lines.all_inner_texts()] == [False, True, False]


def test_a_ranked_row_folds_its_shots_and_labels_its_numbers(visit, runs):
    sample = saved_samples(runs / "z", SENTIMENT)[0]
    row = visit(f"view=samples&of={SENTIMENT}&row=1&models=0").locator("article")
    expect(row.locator(".question")).to_have_text(re.compile(rf"^\S+ {re.escape(sample['doc']['text'])}$"))
    expect(row.locator("thead button")).to_have_text(["log-likelihood", "probability", "calibrated"])
    lines = [line.locator("td").all_inner_texts() for line in row.locator("tbody tr").all()]
    assert [line[0] for line in lines] == [f"−{-float(logged[0][0]):.2f}" for logged in sample["resps"][:3]]
    calibrated = [int(line[2].strip("<>%")) for line in lines]
    expect(row.locator("tbody tr").nth(calibrated.index(max(calibrated)))).to_contain_text("chosen")
    row.get_by_text("Whole prompt").click()
    expect(row.locator(".prompt")).to_have_text(sample["arguments"]["gen_args_0"]["arg_0"])


def test_shots_stay_out_of_the_question_under_a_chat_template(visit, tmp_path):
    evaluate(FLORES[2], apply_chat_template=True, save_to=tmp_path / "run")
    questions = visit("view=samples", report_of(tmp_path / "run")).locator(".question").all_inner_texts()
    sources = [sample["doc"]["source"] for sample in saved_samples(tmp_path / "run", FLORES[2])]
    assert [question.partition(": ")[2] for question in questions] == sources


def test_rollouts_and_pass_at_k_by_keyboard(visit):
    page = visit(f"view=details&of={AIME}")
    expect(page.locator(".tabs a", has_text="pass")).to_have_text(["pass@4", "pass@2"])
    # One right of four: 1/4, 1 - 3/6, and 1.
    points = [f"{SLOPPY}, k {k}: {value}" for k, value in ((1, "0.250"), (2, "0.500"), (4, "1.000"))]
    expect(page.locator(".chart .line").nth(1).locator("title")).to_have_text(points)

    page.locator(".shares a", has_text="wrong").press("Enter")
    expect(page.get_by_role("heading", name="Samples")).to_be_focused()
    panel = page.locator(".panel").first
    expect(panel.locator(".rollouts label")).to_have_text(["1 ✓", "2 ?", "3 ✗", "4 …"])
    expect(panel.locator(".verdict")).to_contain_text("Rollout 3")
    panel.locator(":checked").press("ArrowRight")
    expect(panel.locator(".verdict")).to_contain_text("Rollout 4… cut off")
    expect(panel.locator(".reply")).to_contain_text("Sem fim")
    page.get_by_label("Outcome").press("ArrowDown")
    expect(page.locator(".verdict").first).to_contain_text("Rollout 2")
    expect(page.get_by_label("Outcome")).to_be_focused()


def test_every_view_fits_a_phone(visit):
    views = ["", "view=runs", "view=details&of=poetav2_min", f"view=details&of={SENTIMENT}", f"view=details&of={AIME}"]
    visit().set_viewport_size({"width": 390, "height": 800})
    for view in [*views, "view=samples", f"view=samples&of={SENTIMENT}"]:
        assert visit(view).evaluate("document.documentElement.scrollWidth") == 390, view


def test_ten_checkpoints_are_curves_in_the_order_of_their_steps(visit, tmp_path):
    evaluate("sailcompass_xcopa_id", save_to=tmp_path / "first")
    steps = [0, 50, 100, 1000, 2000]
    for name in ("fast", "slow"):
        for step in steps:
            folder = shutil.copytree(tmp_path / "first", tmp_path / f"{name}{step}")
            edit_results(folder, lambda saved: saved["config"].update(run_name=name, step=step))  # noqa: B023
    page = visit("", report_of(*sorted(tmp_path.glob("*0"))))
    expect(page.locator(".chart figcaption button")).to_have_text(["exact_match", "gold_probability"])
    expect(page.locator(".chart").first.locator(".key > span:has(.number)")).to_have_text(["1fast", "2slow"])
    names = [f"{name} step {step}" for name in ("fast", "slow") for step in steps]
    expect(page.locator(".scores .model")).to_have_text(names)
    page.locator(".chart circle").last.click()
    expect(page.locator(".panel h3").first).to_have_text("slow step 2000")


def test_plain_tasks_and_a_group_of_the_users(visit, tmp_path):
    rows = [{"question": f"Which is word number {n}?", "choices": ["a", "bbbbbb"], "gold": n % 2} for n in range(4)]
    common = {
        "dataset_path": "json",
        "dataset_kwargs": {"data_files": {"test": write_rows(tmp_path / "rows.jsonl", rows)}},
        **{"test_split": "test", "fewshot_split": "test", "num_fewshot": 2, "doc_to_text": "Q: {{question}}\nA:"},
        **{"output_type": "multiple_choice", "doc_to_choice": "choices", "doc_to_target": "gold"},
    }
    configs = [
        {"task": "raw", **common, "metric_list": [{"metric": "acc"}]},
        {"task": "normed", **common, "metric_list": [{"metric": "acc_norm"}]},
        {"group": "mine", "task": ["raw", "normed"], "aggregate_metric_list": [{"metric": "acc"}]},
    ]
    for number, config in enumerate(configs):
        (tmp_path / f"{number}.yaml").write_text(json.dumps(config))
    model = Scripted(loglikelihood=lambda request: -1.0 if request.args[1] == " a" else -2.0)
    evaluate("mine", model, include_path=[TASKS, tmp_path], save_to=tmp_path / "run")
    report = report_of(tmp_path / "run")
    expect(card(visit("", report), "mine").locator(".figure")).to_have_text("0.500")
    page = visit("view=samples&of=mine&outcome=wrong", report)
    expect(page.locator(".question")).to_have_text([f"Q: Which is word number {n}?" for n in (1, 3, 0, 2)])
    expect(page.locator(".extracted")).to_have_text(["a", "a", "bbbbbb", "bbbbbb"])


def test_runs_of_the_first_release_open(visit, tmp_path):
    report = report_of(shutil.copytree(ROOT / "tests" / "released", tmp_path / "runs"))
    expect(visit("", report).locator("h1")).to_contain_text("3 models")
    assert visit(f"view=samples&of={HATEBR}&row=1", report).locator(".reply").inner_text() == "não sei"
    expect(visit("view=samples&of=ulasan_ms", report).locator(".candidates")).to_have_count(4)


def test_missing_samples_and_other_signatures_are_told(visit, tmp_path, capsys):
    for name, options in (("a", None), ("b", {"system_prompt": "Seja breve."})):
        evaluate(HATEBR, options=options, model_args={"model": name}, save_to=tmp_path / name)
    next((tmp_path / "a").rglob("samples_*")).unlink()
    report = report_of(tmp_path / "a", tmp_path / "b")
    assert "--log_samples" in capsys.readouterr().err
    page = visit(f"view=details&of={HATEBR}", report)
    expect(page.locator("td.versus button")).to_have_text("not comparable")
    expect(page.locator("code mark").first).to_be_visible()
    page = visit("view=samples", report)
    expect(page.locator(".notes")).to_contain_text("no samples")
    expect(page.locator(".panel h3")).to_have_text(["b"] * 8)


def test_a_page_too_large_keeps_the_ends_of_replies_and_says_so(visit, tmp_path):
    evaluate(AIME, Scripted(lambda r: f"First{'.' * 50_000}{boxed_gold(r)}"), {"rollouts": 8}, save_to=tmp_path / "run")
    text, notes = build_report(find_models([str(tmp_path / "run")]), characters=40_000)
    (report := tmp_path / "report.html").write_text(text)
    page = visit("view=samples&row=1", report)
    expect(page.locator(".notes")).to_have_text(notes[0])
    assert "middles of 16 long texts" in notes[0]
    expect(page.locator("mark.answer")).to_have_text(r"\boxed{400}")
    page.get_by_text("Earlier in the reply").click()
    expect(page.locator("details .text", has=page.locator(".left-out"))).to_contain_text("First")


@pytest.mark.parametrize("seed", range(5))
def test_shortened_texts_fit_and_account_for_every_character(seed):
    rng, texts = random.Random(seed), Texts(100_000)
    wholes = ["".join(rng.choices("abcdefg", k=int(10 ** rng.uniform(0, 4.5)))) for _ in range(150)]
    kept = [texts.add(whole, rng.choice([Room.REPEAT, Room.REPLY])) for whole in wholes]
    texts.fit()
    assert 98_000 < sum(len(text.kept) for text in kept) <= 100_000
    for whole, text in zip(wholes, kept, strict=True):
        start, left_out, end = text.for_page() if text.left_out else (text.for_page(), 0, "")
        assert whole[: len(start)] + whole[len(start) + left_out :] == start + end
