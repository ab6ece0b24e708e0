"""The four places that rows come from, and files as users save them."""

import datetime
import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pandas
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from servers import Hub
from support import ROOT, Scripted, command, evaluate, record, saved_results, write_rows

from eval_atlas.data.sources import Source
from eval_atlas.data.tables import TableReader

STS, HATEBR, FAQUAD = "poetav2_min_assin2_sts", "poetav2_min_hatebr", "poetav2_min_faquad"
ROWS = [
    {"premise": 'Ele disse: "não, obrigado"', "hypothesis": "Recusou; saiu\nlogo", "relatedness_score": 3.5},
    {"premise": "NA", "hypothesis": "007", "relatedness_score": 2},
]
JSON_LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
CSV = 'premise,hypothesis,relatedness_score\n"Ele disse: ""não, obrigado""","Recusou; saiu\nlogo",3.5\nNA,007,2\n'
HATEBR_AT_HUB = ("franciellevargas/HateBR", "077db456f6c4b376540ef07fbcfdec61e7806cc7", "HateBR.csv")
FAQUAD_AT_GITHUB = ("liafacom/faquad", "6ad978f20672bb41625b3b71fbe4a88b893d0a86", "data/dev.json")


def save(path, content):
    """None stands for ROWS as Parquet, and a list for a worksheet's rows."""
    if content is None:
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), path)
    elif isinstance(content, list):
        workbook = openpyxl.Workbook()
        workbook.active.append(["Notas"])
        sheet = workbook.create_sheet("Dados")
        for row in content:
            sheet.append(row)
        workbook.save(path)
    else:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(path)


def rows_in(source, path, content):
    return [row for _, row in TableReader(source, {}).read_user_file(save(path, content)).rows]


def signature_with(path):
    return record(evaluate(STS, options={"data_file": str(path)}), STS)["signature"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.json", json.dumps(ROWS, indent=2)),
        ("rows.json", JSON_LINES),
        ("ROWS.JSONL", "\ufeff\r\n" + JSON_LINES.replace("\n", "\r\n\r\n").replace("premise", "Premise")),
        ("rows.csv", CSV),
        ("rows.csv", "\ufeff" + CSV.replace("\n", "\r\n") + "\r\n,,\r\n"),
        (
            "rows.csv",
            "ID;PREMISE; Hypothesis ;Relatedness Score;\n"
            '1;"Ele disse: ""não, obrigado""";"Recusou; saiu\nlogo";3,5;\n\n2;NA;007;2,0;',
        ),
        ("rows.csv", "Minhas frases, versão 2\n\n" + CSV + CSV.partition("\n")[0]),
        ("rows.csv", "sep=;\n" + pandas.DataFrame(ROWS).to_csv(sep=";")),
        ("rows.csv", CSV.replace("premise", "Prémise").replace("relatedness_score", "relatednessScore")),
        ("rows.csv", CSV.encode("utf-16")),
        ("rows.jsonl", ("\ufeff" + JSON_LINES).encode("utf-16-be")),
        ("rows.txt", pandas.DataFrame(ROWS).to_csv(sep="\t", index=False).encode("utf-16")),
        ("rows.xlsx", [["Minhas frases"], [], [None, *ROWS[0]], *([None, *row.values()] for row in ROWS)]),
        ("rows.parquet", None),
    ],
)
def test_a_file_as_users_save_it_gives_the_same_rows(name, content, tmp_path):
    save(tmp_path / name, content)
    assert signature_with(tmp_path / name) == signature_with(write_rows(tmp_path / "clean.jsonl", ROWS))
    assert "data:data_file" in signature_with(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("rows.jsonl", JSON_LINES + '\n{"premise": "a"\n' + JSON_LINES, "line 4: not valid JSON"),
        ("rows.jsonl", JSON_LINES + '{"premise": "a"}', "line 3: no column 'hypothesis'"),
        ("rows.jsonl", JSON_LINES.replace("3.5", "9"), "line 1: 'relatedness_score' must be from 1 to 5"),
        ("rows.jsonl", JSON_LINES.replace('"NA"', "null"), "line 2: 'premise' is empty"),
        ("rows.jsonl", JSON_LINES + "7", "line 3: expected a row"),
        ("rows.jsonl", JSON_LINES.encode("cp1252"), "line 1: not UTF-8"),
        ("rows.jsonl", "", "has no rows"),
        ("rows.jsonl", "{}\n" * 1_000_002, "more than 1,000,000 rows"),
        ("rows.csv", CSV + "a,b,alta\n", "line 5: 'relatedness_score' must be a number"),
        ("rows.csv", CSV + "a,b,3,5\n", "line 5: more cells than columns"),
        ("rows.csv", CSV + '"a,b,3\n', "line 5: not valid CSV"),
        ("rows.csv", CSV.partition("\n")[2], "a row at the top must name the columns"),
        ("rows.csv", "a,b,1\nc,d,2\n" + CSV, "line 3: rows stand above the names"),
        ("rows.csv", CSV.encode("cp1252"), "line 2: not UTF-8"),
        ("rows.csv", CSV.replace("ã", "a").encode("utf-16-le"), "not UTF-8"),
        ("rows.tsv", 'premise\thypothesis\trelatedness_score\tnote\n"a\tb\t1\nc"\td\t2\tx\n', "line 2: .* join rows"),
        (
            "rows.xlsx",
            [list(ROWS[0]), ["a", datetime.date(2024, 5, 3), 3]],
            "'Dados', row 2: 'hypothesis' must be text",
        ),
        ("rows.xlsx", [list(ROWS[0]), ["a", "#N/A", 3]], "row 2: 'hypothesis' must be text.*#N/A"),
        ("rows.parquet", "text", "not a readable Parquet file"),
        ("rows.xlsx", "", "not a readable Excel workbook"),
        ("rows.ods", "", "must end in"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_file_names_its_fault(name, content, message, tmp_path):
    save(tmp_path / name, content)
    with pytest.raises(ValueError, match=message):
        signature_with(tmp_path / name)


@pytest.mark.parametrize(
    ("cell", "golds"),
    [
        ('{"text": ["1990"], "answer_start": [3]}', ["1990"]),
        ("{'text': ['1990'], 'answer_start': [3]}", ["1990"]),
        ("{'text': array(['1990', \"d'água\"], dtype=object), 'at': array([3, 9], dtype=int32)}", ["1990", "d'água"]),
        ("[{'answer_start': np.int64(3), 'text': 'a'}\n {'answer_start': 5, 'text': 'b'}]", ["a", "b"]),
        ('[1990, "em 1990"]', ["1990", "em 1990"]),
        ("['1990' 'em 1990']", ["1990", "em 1990"]),
        ("('a', 'b')", ["a", "b"]),
        ("[1.50]", ["1.50"]),
        ('["[sic]"]', ["[sic]"]),
        ("[1] é a fonte", ["[1] é a fonte"]),
        ("(em 1990)", ["(em 1990)"]),
        *((cell, None) for cell in ("[sic]", "[1990, em 1990]", '[1990, "em', "['a' ... 'z']", '{"resposta": "a"}')),
        *((cell, None) for cell in ("[['a'], ['b']]", "{'a', 'b'}", "[" * 5000, "[len('a')]")),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_a_cell_that_looks_like_a_structure_is_never_a_literal_gold(cell, golds, tmp_path):
    content = pandas.DataFrame([{"context": "c", "question": "q", "answers": cell}]).to_csv()
    if golds:
        assert rows_in("faquad_dev", tmp_path / "rows.csv", content)[0]["answers"] == golds
    else:
        with pytest.raises(ValueError, match="line 2: 'answers' must be a text or a list of texts"):
            rows_in("faquad_dev", tmp_path / "rows.csv", content)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("a1 ,'\"\\\n[]{}ãแ").map(lambda text: f"<{text}>"), min_size=1, max_size=4))
def test_lists_survive_pandas(tmp_path_factory, texts):
    forms = [texts, {"text": texts, "answer_start": [0] * len(texts)}, [{"text": text} for text in texts]]
    for answers in forms:
        rows = [{"context": "c", "question": "q", "answers": answers}]
        for frame in (pandas.DataFrame(rows), pyarrow.Table.from_pylist(rows).to_pandas()):
            path = tmp_path_factory.getbasetemp() / "lists.csv"
            assert rows_in("faquad_dev", path, frame.to_csv())[0]["answers"] == texts


def test_a_list_where_one_reference_is_expected_is_refused(tmp_path):
    rows = save(tmp_path / "rows.csv", "text,summary\na,[Video] Mưa lớn [1]\nb,['Mưa lớn']\n")
    with pytest.raises(ValueError, match="line 3: 'summary' takes one plain text"):
        evaluate("sailcompass_xlsum_vi", options={"data_file": rows})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.csv", "Comentário,label_final\na,TRUE\nb,FALSE\n"),
        ("rows.csv", "sep=;\nComentário;label_final\na;VERDADEIRO\nb;FALSO\n"),
        ("rows.xlsx", [["Comentário", "Label final"], ["a", True], ["b", False]]),
    ],
)
def test_true_and_false_are_the_labels_1_and_0(name, content, tmp_path):
    evaluate(HATEBR, model := Scripted(), {"data_file": save(tmp_path / name, content)})
    assert {request.doc["comment"]: request.doc["gold"] for request in model.requests} == {"a": "Sim", "b": "Não"}


def test_quotation_marks_in_a_tsv_join_no_rows(tmp_path):
    comments = ['"Abre aqui', "no meio", 'fecha aqui"', '"Oi", disse']
    for kept in (comments[:3], comments):
        content = "Comentário\tlabel_final\n" + "".join(f"{comment}\t1\n" for comment in kept)
        assert [row["comentario"] for row in rows_in("hatebr", tmp_path / "rows.tsv", content)] == kept


def test_a_missing_key_is_an_error_where_an_empty_one_leaves_the_row_out(tmp_path):
    row = {"question": "q", "alternatives": ["a", "b"]}
    rows = write_rows(tmp_path / "rows.jsonl", [row | {"answer": "A"}, row | {"answer": None}, row])
    with pytest.raises(ValueError, match="line 3: no column 'answer'"):
        evaluate("poetav2_min_bluex", options={"data_file": rows})


def test_a_workbook_s_numbers_read_as_typed_and_its_sheet_is_never_guessed(tmp_path):
    workbook, path = openpyxl.Workbook(), tmp_path / "rows.xlsx"
    for row in (["context", "question", "answers"], ["c", "q", 0.07], ["c", "q", 1990.0]):
        workbook.active.append(row)
    workbook.active["C2"].number_format = "0%"
    workbook.save(path)
    assert [row["answers"] for row in rows_in("faquad_dev", path, path.read_bytes())] == [["7%"], ["1990"]]
    workbook.copy_worksheet(workbook.active)
    workbook.save(path)
    with pytest.raises(ValueError, match="both have the columns"):
        rows_in("faquad_dev", path, path.read_bytes())


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"file": "a.csv", "columns": {"a": "string"}}, "no column type 'string'. Valid types: text, .*number"),
        ({"columns": {"a": "text"}}, "one of the keys file, hub, github"),
        ({"hub": "a/b"}, "split or path"),
        ({"file": "a.csv", "errata": [{"rows": [0], "column": "a", "wrong": "x", "right": "y"}]}, "an erratum needs"),
    ],
)
def test_a_bad_source_is_refused(entry, message):
    with pytest.raises(ValueError, match=message):
        Source(**entry)


def test_an_erratum_touches_only_its_rows_and_only_while_they_are_wrong(tmp_path):
    file = save(tmp_path / "rows.csv", "text\nis perpendicular\nis perpendicular to\nis perpendicular\n")
    erratum = {"rows": [0, 1, 7], "column": "text", "wrong": "perpendicular", "right": "perpendicular to"}
    reader = TableReader("own", {"own": Source(file=file, columns={"text": "text"}, errata=[erratum])})
    assert [row["text"].split()[-1] for _, row in reader.read().rows] == ["to", "to", "perpendicular"]
    assert reader.read(corrected=False).rows[0].row["text"] == "is perpendicular"


def test_the_errata_on_the_real_rows(real_data):
    def column(source, name, **how):
        return [row[name] for _, row in TableReader(source, {}).read(**how).rows]

    for split in ("test", "validation"):
        vietnamese = column(f"xcopa_vi_{split}", "question")
        assert column(f"xcopa_id_{split}", "question") == vietnamese
        assert column(f"xcopa_id_{split}", "question", corrected=False) != vietnamese
    problems = column("aime2026", "problem")
    assert r"\overline{A'C'}$ is perpendicular" in problems[9] and "{502m+r}" in problems[12]


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(ValueError, match="larger than 1024 MiB"):
        signature_with(tmp_path / "huge.csv")


def test_rows_that_are_no_benchmark_say_so():
    assert evaluate(HATEBR)["results"][HATEBR]["alias"] == f"{HATEBR} [sample, not the benchmark]"


def test_faults_of_a_mirror(tmp_path, monkeypatch):
    monkeypatch.setenv("EVAL_ATLAS_DATA", str(tmp_path / "mirror"))
    with pytest.raises(ValueError, match="is not a folder"):
        evaluate(HATEBR)
    (table := tmp_path / "mirror/hub/franciellevargas/HateBR/default/train.parquet").parent.mkdir(parents=True)
    with pytest.raises(ValueError, match=r"lacks source hatebr.*eval-atlas fetch"):
        evaluate(HATEBR)
    pyarrow.parquet.write_table(pyarrow.table({"comentario": ["a"]}), table)
    with pytest.raises(ValueError, match=r"source hatebr.*no column 'label_final'.*data_file"):
        evaluate(HATEBR)
    pyarrow.parquet.write_table(pyarrow.table({"comentario": ["a"], "label_final": [1]}), table)
    assert "source has 1 rows, not 7000" in evaluate(HATEBR)["results"][HATEBR]["alias"]
    (dev := tmp_path / "mirror/github/liafacom/faquad/data/dev.json").parent.mkdir(parents=True)
    dev.write_text("{}")
    with pytest.raises(ValueError, match=r"faquad_dev.*wrong checksum"):
        evaluate(FAQUAD)


def test_a_task_reads_only_its_own_files(real_data, tmp_path, monkeypatch):
    (folder := tmp_path / "github/sail-sg/sailor-llm/eval/data/xcopa").mkdir(parents=True)
    for name in ("id_test.jsonl", "id_validation.jsonl"):
        shutil.copyfile(real_data / folder.relative_to(tmp_path) / name, folder / name)
    monkeypatch.setenv("EVAL_ATLAS_DATA", str(tmp_path))
    evaluate("sailcompass_xcopa_id", model := Scripted())
    assert len(model.requests) == 1000


def through(hub, tmp_path):
    return {
        "EVAL_ATLAS_DATA": "",
        "HF_ENDPOINT": hub.url,
        "EVAL_ATLAS_GITHUB_URL": hub.url,
        "HF_HOME": str(tmp_path / "home"),
    }


def hatebr_csv():
    return b"id,comentario,label_final\n" + b"".join(
        b"%d,texto %d,%d\n" % (row, row, row < 3500) for row in range(7000)
    )


def test_two_runs_download_into_one_cold_cache(real_data, tmp_path):
    files = {
        HATEBR_AT_HUB: hatebr_csv(),
        FAQUAD_AT_GITHUB: (real_data / "github/liafacom/faquad/data/dev.json").read_bytes(),
    }

    def run(output, **more):
        words = (
            "run",
            "--model",
            "dummy",
            "--tasks",
            f"{HATEBR},{FAQUAD}",
            "--limit",
            2,
            "--output_path",
            tmp_path / output,
        )
        command(*words, env=through(hub, tmp_path) | more)
        return [count["original"] for count in saved_results(tmp_path / output)["n-samples"].values()]

    with Hub(files) as hub, ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, "ab")) == [[7000, 63]] * 2
    assert run("offline", HF_HUB_OFFLINE="1") == [7000, 63]


def test_failed_downloads_give_one_line(tmp_path):
    def error(task):
        done = command("run", "--model", "dummy", "--tasks", task, env=through(hub, tmp_path), check=False)
        assert done.returncode == 1 and "Traceback" not in done.stderr
        return done.stderr.splitlines()[-1]

    with Hub({FAQUAD_AT_GITHUB: b"{}"}) as hub:
        assert "wrong checksum" in error(FAQUAD)
        assert "Cannot download source hatebr" in error(HATEBR)
    assert "Cannot download source faquad_dev" in (no_network := error(FAQUAD)) and "EVAL_ATLAS_DATA" in no_network


def test_fetch_writes_a_mirror_and_goes_on_after_a_failure(real_data, tmp_path, monkeypatch):
    mirror, faquad = tmp_path / "mirror", real_data / "github/liafacom/faquad/data"
    words = ("fetch", mirror, "--tasks", HATEBR, FAQUAD, "--check")
    with Hub({HATEBR_AT_HUB: hatebr_csv(), FAQUAD_AT_GITHUB: (faquad / "dev.json").read_bytes()}) as hub:
        failed = command(*words, env=through(hub, tmp_path), check=False)
        assert failed.returncode == 1 and "Could not fetch faquad_train." in failed.stderr
        hub.files[(*FAQUAD_AT_GITHUB[:2], "data/train.json")] = (faquad / "train.json").read_bytes()
        hub.downloads.clear()
        report = command(*words, env=through(hub, tmp_path / "another")).stdout
    assert set(hub.downloads) == {"data/train.json"}
    assert ["hatebr", "ok", "7000", "7000", "comentario,", "label_final"] in [
        line.split() for line in report.splitlines()
    ]
    monkeypatch.setenv("EVAL_ATLAS_DATA", str(mirror))
    assert evaluate([HATEBR, FAQUAD], num_fewshot=1, limit=2)["results"][HATEBR]["alias"] == HATEBR


def test_the_table_of_sources_agrees_with_the_real_files(real_data, tmp_path):
    names = ("poetav2_min", "sailcompass", "aime2024", "aime2025", "aime2026")
    with Hub({}) as hub:
        done = command("fetch", real_data, "--check", "--tasks", *names, env=through(hub, tmp_path), check=False)
    table = [line.split() for line in done.stdout.partition("---\n")[2].splitlines()]
    # The official prompts have no licence, so the test data lacks them.
    differing = {name for name, status, *_ in table if status != "ok" and not name.startswith("official_")}
    assert differing == {"broverbs_history_to_proverb", "broverbs_proverb_to_history", "thaisum", "indosum", "xlsum_vi"}


def test_a_mirror_written_by_the_first_release_is_read_whole(monkeypatch):
    """It holds four model-written rows in HateBR's place."""
    monkeypatch.setenv("EVAL_ATLAS_DATA", str(ROOT / "tests/released/mirror"))
    results = evaluate("poetav2_min_hatebr")
    assert len(results["samples"]["poetav2_min_hatebr"]) == 4
    assert record(results, "poetav2_min_hatebr")["row_notes"] == ["source has 4 rows, not 7000"]
