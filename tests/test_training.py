"""The Python interface."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ROOT, Scripted, boxed_gold, command, evaluate, scores

import eval_atlas

NAMES = ["poetav2_min", "poetav2_min_faquad", "aime2024", "flawedfictions", "reddit_user_grouping"]


def varied(request):
    return [boxed_gold(request), "<answer>User 1: 1, 2, 3</answer>", r"<think>\boxed{Sim}"][request.doc_id % 3]


@pytest.mark.parametrize("name", NAMES)
def test_prompts_and_scores_are_the_evaluations_own(name):
    options = {"system_prompt": "Be brief."}
    results = evaluate(name, model := Scripted(varied), options, apply_chat_template=True)
    samples = [sample for rows in results["samples"].values() for sample in rows]
    rows, replies = eval_atlas.load(name, split="eval", **options), [sample["resps"][0][0] for sample in samples]
    assert [model.apply_chat_template(row["prompt"]) for row in rows] == model.prompts
    for row, reply, sample in zip(rows, replies, samples, strict=True):
        assert eval_atlas.score(name, row, reply, **options) == {metric: sample[metric] for metric in sample["metrics"]}

    columns = rows.to_dict()
    completions = [[{"role": "assistant", "content": reply}] for reply in replies]
    rewards = eval_atlas.reward_function(name)(
        prompts=columns.pop("prompt"), completions=completions, trainer_state=None, **columns
    )
    assert rewards == [sample["reward"] for sample in samples]

    metric = eval_atlas.metric(name)
    metric.add(prediction=replies[0], reference=rows[0])
    metric.add_batch(predictions=replies[1:], references=rows[1:])
    expected = {key: value for key, value in scores(results, name).items() if "stderr" not in key}
    for computed in (metric.compute(), metric.compute(predictions=replies, references=rows)):
        assert {key: computed[key] for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    "name", ["poetav2_min", "poetav2_min_enem", "poetav2_min_hatebr", "aime2025", "reddit_user_grouping"]
)
def test_training_on_evaluation_rows_must_be_asked_for(name):
    with pytest.raises(ValueError, match="train_on_eval=True"):
        eval_atlas.load(name, split="train")
    handed_over = eval_atlas.load(name, split="train", train_on_eval=True)
    assert (handed_over.to_list() == eval_atlas.load(name, split="eval").to_list()) == (name != "poetav2_min")


def test_real_training_splits(real_data):
    names = ("poetav2_min_assin2_rte", "poetav2_min_faquad", "poetav2_min_inferbr", "flawedfictions")
    assert [len(eval_atlas.load(name, split="train")) for name in names] == [6500, 837, 8190, 44]


def test_the_reward_pickles_and_is_safe_in_threads():
    rows = eval_atlas.load("flawedfictions", "train").to_dict()
    reward = pickle.loads(pickle.dumps(eval_atlas.reward_function("flawedfictions", binary_reward_weight=3)))
    replies = [r"\boxed{Yes}", r"\boxed{No}"] * 50
    with ThreadPoolExecutor(8) as pool:
        got = list(pool.map(lambda reply: reward(completions=[reply] * 4, **rows), replies))
    assert got == [[3, 0, 3, 0], [0, 3, 0, 3]] * 50


def test_a_row_remembers_the_form_of_reply_that_it_asked_for():
    row = eval_atlas.load("flawedfictions", prompt_name="conterror_detector_prompt.txt")[0]
    reply = "<response><decision>No continuity error found</decision></response>"
    assert eval_atlas.score("flawedfictions", row, reply)["reward"] == 1
    with pytest.raises(ValueError, match="another form of reply"):
        eval_atlas.score("flawedfictions", row, reply, prompt_name="simple_boxed_prompt.txt")


def test_reasoning_opened_by_the_trainers_template():
    row = eval_atlas.load("aime2025", reasoning_opened=True)[0]
    assert [
        eval_atlas.score("aime2025", row, reply)["reward"] for reply in (r"\boxed{400}", r"</think>\boxed{400}")
    ] == [0, 1]


def test_reasoning_that_the_trainer_parsed_into_its_own_field():
    row = eval_atlas.load("aime2025", reasoning_opened=True)[0]
    messages = [{"reasoning_content": r"\boxed{400}", "content": content} for content in (r"\boxed{400}", "")]
    marks = [eval_atlas.score("aime2025", row, [message]) for message in messages]
    assert [(mark["reward"], mark["unfinished"]) for mark in marks] == [(1, 0), (0, 1)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: eval_atlas.load("aime2025", split="test"), '"train" or "eval"'),
        (lambda: eval_atlas.load("aime25"), "Did you mean aime2025"),
        (lambda: eval_atlas.load("sailcompass"), "no reward"),
        (lambda: eval_atlas.reward_function("aime2025", sed=1), "Valid options"),
        (lambda: eval_atlas.reward_function("aime2025")(prompts=["p"], completions=["c"]), "no column 'task'"),
        (lambda: eval_atlas.score("aime2025", eval_atlas.load("aime2024")[0], ""), "not part of aime2025"),
    ],
)
def test_misuse_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_grpo_example_takes_a_step(tiny_llama, tmp_path):
    printed = command(ROOT / "docs/examples/grpo.py", tiny_llama, tmp_path, program="python").stdout
    assert "mean reward: 0.0" in printed
    assert json.loads((tmp_path / "checkpoint-1/trainer_state.json").read_text())["global_step"] == 1
