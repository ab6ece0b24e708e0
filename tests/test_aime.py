import pytest
from support import Scripted, evaluate, read_rows, scores, write_rows


@pytest.mark.parametrize("year", ["aime2024", "aime2025", "aime2026"])
def test_a_year_is_two_papers_of_fifteen(year, real_data):
    results = evaluate(year, model := Scripted())
    assert [results["n-samples"][f"{year}_{paper}"]["effective"] for paper in ("i", "ii")] == [15, 15]
    assert len(set(model.prompts)) == 30
    assert scores(results, year)["reward"] == 1
    assert all(0 <= int(request.doc["gold"]) <= 999 and "solution" not in request.doc for request in model.requests)


def test_agrees_with_the_reference_on_real_replies(real_data, tmp_path):
    replies = [row for year in (2024, 2025) for row in read_rows(real_data / f"completions/aime{year}.jsonl.gz")]
    rows = write_rows(
        tmp_path / "rows.jsonl", [{"problem": str(n), "answer": row["gold"]} for n, row in enumerate(replies)]
    )
    results = evaluate(
        "aime2024_i", Scripted(lambda request: replies[request.doc_id]["completion"]), {"data_file": rows}
    )
    samples = results["samples"]["aime2024_i"]
    assert len(samples) == 186
    assert [sample["reward"] for sample in samples] == [row["reference"]["reward"] for row in replies]
    assert sum(sample["unfinished"] for sample in samples) == 56


def test_prompt_options_stay_text():
    options = {"instruction_prompt_pre": "{{7*7}} ", "instruction_prompt_post": " {x}", "system_prompt": "S"}
    evaluate("aime2025", model := Scripted(), options, apply_chat_template=True)
    assert (
        model.prompts[0]
        == "[system]S[user]{{7*7}} Find the sum of the first $20$ positive odd integers. {x}[assistant]"
    )
    evaluate("aime2025", model := Scripted())
    assert model.prompts[0].endswith("\\boxed{}.\n\nFind the sum of the first $20$ positive odd integers.")


def test_a_years_data_file_counts_each_problem_once(tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", [{"question": f"q{n}", "answer": n} for n in range(5)])
    evaluate("aime2025", model := Scripted(), {"data_file": rows})
    assert [prompt[-2:] for prompt in model.prompts] == ["q0", "q1", "q2", "q3", "q4"]
