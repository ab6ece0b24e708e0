"""The four places that rows come from, and files as users save them."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pyarrow
import pyarrow.parquet
import pytest
from servers import Hub
from support import Scripted, command, evaluate, record, saved_results, write_rows

STS, HATEBR, FAQUAD = "poetav2_min_assin2_sts", "poetav2_min_hatebr", "poetav2_min_faquad"
ROWS = [
    {"premise": 'Ele disse: "não, obrigado"', "hypothesis": "Recusou; saiu\nlogo", "relatedness_score": 3.5},
    {"premise": "NA", "hypothesis": "007", "relatedness_score": 2},
]
JSON_LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
CSV = 'premise,hypothesis,relatedness_score\n"Ele disse: ""não, obrigado""","Recusou; saiu\nlogo",3.5\nNA,007,2\n'
HATEBR_AT_HUB = ("franciellevargas/HateBR", "077db456f6c4b376540ef07fbcfdec61e7806cc7", "HateBR.csv")
FAQUAD_AT_GITHUB = ("liafacom/faquad", "6ad978f20672bb41625b3b71fbe4a88b893d0a86", "data/dev.json")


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
        ("rows.parquet", None),
    ],
)
def test_a_file_as_users_save_it_gives_the_same_rows(name, content, tmp_path):
    if content is None:
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), tmp_path / name)
    else:
        (tmp_path / name).write_bytes(content.encode())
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
        ("rows.csv", "My rows\n" + CSV, "line 1: the first row must name the columns"),
        ("rows.parquet", "text", "not a readable Parquet file"),
        ("rows.xlsx", "", "must end in"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_file_names_its_fault(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(ValueError, match=message):
        signature_with(tmp_path / name)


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


def test_the_table_of_sources_agrees_with_the_real_files(real_data):
    names = ("poetav2_min", "sailcompass", "aime2024", "aime2025", "aime2026")
    done = command("fetch", real_data, "--check", "--tasks", *names, env={"HF_HUB_OFFLINE": "1"}, check=False)
    differing = {line.split()[0] for line in done.stdout.splitlines()[2:] if line.split()[1] != "ok"}
    assert differing == {"broverbs_history_to_proverb", "broverbs_proverb_to_history", "thaisum", "indosum", "xlsum_vi"}
