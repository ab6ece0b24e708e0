"""Reasoning models, end to end and with no option set: on scripted, local and served backends."""

import importlib.util
from pathlib import Path

import pytest
import tiny_models
import torch
from asking import ANTHROPIC, CHAT, COMPLETIONS, connect
from lm_eval.models.huggingface import HFLM
from servers import ModelApi, error
from support import Scripted, boxed_gold, evaluate, record, saved_results, score_of, scores, write_rows
from test_reasoning import FAMILIES

from eval_atlas.cli.main import main
from eval_atlas.spec.reply import Reply, ReplyText

HATEBR, AIME = "poetav2_min_hatebr", "aime2025_i"
TYDIQA, FLORES, BELEBELE = "sailcompass_tydiqa_id", "sailcompass_flores_en_id", "sailcompass_belebele_id"
CHAT_SERVER = {"model_args": {"base_url": "http://127.0.0.1/v1/chat/completions"}, "apply_chat_template": True}
TEMPLATES = Path(importlib.util.find_spec("trl").origin).parent / "chat_templates"
SPECIAL = {
    "magistral": ["[THINK]", "[/THINK]"],
    "gpt-oss": ["<|channel|>", "<|message|>", "<|start|>", "<|end|>", "<|return|>"],
    "gemma 4": ["<|channel>", "<channel|>"],
    "seed-oss": ["<seed:think>", "</seed:think>"],
}


@pytest.fixture
def comments(tmp_path):
    """Twenty rows whose gold is Sim."""
    rows = [{"comentario": f"comentário {number}.", "label_final": 1} for number in range(20)]
    return {"data_file": write_rows(tmp_path / "rows.jsonl", rows)}


@pytest.mark.parametrize("family", ["qwen", "magistral", "gpt-oss", "gemma 4", "seed-oss", "kimi-vl", "command"])
def test_each_family_on_boxed_and_few_shot_tasks(family):
    opens, ends, closes = FAMILIES[family]

    def reply(request):
        answer = boxed_gold(request) if request.task_name == AIME else request.doc["gold"]
        return f"{opens}Perhaps {answer}" + (f", yes.{ends}{answer}{closes}" if request.doc_id == 0 else "")

    samples = evaluate([AIME, FLORES, TYDIQA], Scripted(reply), apply_chat_template=True, limit=2)["samples"]
    for task, metric in ((AIME, "reward"), (TYDIQA, "exact_match")):
        assert [(row[metric], row["unfinished"]) for row in samples[task]] == [(1, 0), (0, 1)]
    assert samples[FLORES][0]["filtered_resps"] == [samples[FLORES][0]["doc"]["gold"]]


def test_a_server_without_a_parser_is_found_to_open_the_reasoning(comments, tmp_path):
    def reply(request):
        if request.task_name == AIME:
            return f"Talvez {boxed_gold(request)}. Espere, ainda não terminei"
        return r"Talvez \boxed{Sim}. Espere" if request.doc_id == 3 else r"Vejamos.</think>\boxed{Sim}"

    results = evaluate([HATEBR, AIME], Scripted(reply), comments, save_to=tmp_path / "a", **CHAT_SERVER)
    assert (scores(results, HATEBR)["accuracy"], scores(results, HATEBR)["unfinished"]) == (0.95, 0.05)
    assert (scores(results, AIME)["reward"], scores(results, AIME)["unfinished"]) == (0, 1)  # it alone cannot tell
    assert main(["rescore", str(tmp_path / "a"), "--output_path", str(tmp_path / "b")]) == 0
    for task in (HATEBR, AIME):
        assert scores(saved_results(tmp_path / "b"), task)["unfinished"] == scores(results, task)["unfinished"]
    assert score_of(HATEBR, Scripted(reply), comments | {"reasoning_opened": False}, **CHAT_SERVER)["accuracy"] == 1


@pytest.mark.parametrize(("opening", "closing", "unfinished"), [(20, 17, 0.15), (20, 0, 0), (4, 2, 0)])
def test_a_server_is_found_to_ask_for_reasoning_in_prose(opening, closing, unfinished, comments):
    def reply(request):
        thought = "Here is my thought process: " * (request.doc_id < opening) + r"Talvez \boxed{Sim}."
        return thought + r" Here is my response: \boxed{Sim}" * (request.doc_id < closing)

    got = score_of(HATEBR, Scripted(reply), comments, **CHAT_SERVER)
    assert (got["accuracy"], got["unfinished"]) == (1 - unfinished, unfinished)


def test_a_task_that_switches_reasoning_off_is_judged_apart(comments):
    model = Scripted(lambda request: ("" if request.task_name == AIME else "Vejamos.</think>") + boxed_gold(request))
    results = evaluate([HATEBR, AIME], model, comments, metadata={AIME: {"system_prompt": "/no_think"}}, **CHAT_SERVER)
    assert scores(results, AIME)["reward"] == 1


def test_a_stray_delimiter_leaves_the_others_alone(comments):
    model = Scripted(lambda request: "</think>" * (request.doc_id == 3) + boxed_gold(request))
    assert score_of(HATEBR, model, comments, **CHAT_SERVER)["accuracy"] == 1


def test_a_box_before_the_budget_ran_out_counts():
    model = Scripted()
    model.generate_until = lambda asked: [ReplyText.of(Reply(boxed_gold(one) + " e", ended="length")) for one in asked]
    got = score_of(HATEBR, model, **CHAT_SERVER)
    assert (got["accuracy"], got["truncated"], got["unfinished"]) == (1, 1, 0)


def test_reasoning_that_a_parser_sent_as_the_answer_is_unfinished(comments):
    def message(payload):
        if "comentário 3." in payload["messages"][-1]["content"]:
            return {"content": r"Talvez \boxed{Sim}. Espere", "finish": "length"}
        return {"content": r"\boxed{Sim}", "reasoning_content": "Vejamos.", "finish": "stop"}

    with ModelApi(message) as api:
        got = score_of(HATEBR, connect(api.url), comments, apply_chat_template=True)
    assert (got["accuracy"], got["unfinished"], got["truncated"]) == (0.95, 0.05, 0.05)


def test_few_shot_generation_has_room_to_reason_only_under_a_template():
    def sent(options=None, **flags):
        evaluate(TYDIQA, model := Scripted(), options, limit=1, **flags)
        return model.requests[0].args[1]

    plain, chat = sent(), sent(apply_chat_template=True)
    assert plain["until"] and chat["until"] == []
    assert chat["max_gen_toks"] == plain["max_gen_toks"] + 8192
    assert (
        sent({"protocol": "paper"}, apply_chat_template=True)["max_gen_toks"]
        == sent({"protocol": "paper"})["max_gen_toks"]
    )
    assert sent(apply_chat_template=True, gen_kwargs="max_gen_toks=9")["max_gen_toks"] == 9


def test_the_room_shrinks_to_the_window(tiny_llama):
    evaluate(TYDIQA, model := Scripted(), model_args={"pretrained": tiny_llama}, apply_chat_template=True)
    longest = max(len(tiny_models.tokenizer().encode(prompt)) for prompt in model.prompts)
    assert {request.args[1]["max_gen_toks"] for request in model.requests} == {4096 - longest}


def test_stop_strings_cut_the_answer_and_not_the_reasoning():
    model = Scripted(lambda request: f"Hm.\nSo.</think>\n\n{request.doc['gold']}. More", generation_prompt="<think>")
    got = score_of(TYDIQA, model, apply_chat_template=True, gen_kwargs={"until": ["\n", ". More"]})
    assert (got["exact_match"], got["unfinished"]) == (1, 0)


@pytest.mark.parametrize(
    ("template", "ending", "candidate"),
    [
        ("qwen3_5_think", "<|im_start|>assistant\n<think>\n\n</think>\n\n", "A"),
        ("qwen3", "<|im_start|>assistant\n<think>\n\n</think>\n\n", "A"),
        ("deepseek_r1_distill", "<｜Assistant｜>", "A"),
        ("glm4_7", "<|assistant|></think>", "A"),
        ("gptoss", "<|start|>assistant<|channel|>final<|message|>", "A"),
        ("mistral_7b_v0_3", "[/INST]", " A"),
        ("llama3", "assistant<|end_header_id|>\n\n", "A"),
    ],
)
def test_a_candidate_stands_where_the_template_writes_an_answer(template, ending, candidate):
    tokenizer, model = tiny_models.tokenizer(), Scripted()
    tokenizer.chat_template, tokenizer.bos_token = (TEMPLATES / f"{template}.jinja").read_text(), "<eos>"
    model.apply_chat_template = HFLM(tiny_models.model(), tokenizer=tokenizer).apply_chat_template
    evaluate(BELEBELE, model, {"mcq_format": "LiTiLo"}, apply_chat_template=True, system_instruction="Teliti.", limit=1)
    context, continuation = model.requests[0].args
    assert context.endswith(ending) and continuation == candidate
    assert context.count("Teliti.") == 1


def speaking(family, text, opens=False, **arguments):
    """`hf` on a model that writes `text`, in a tokenizer whose delimiters are special tokens."""
    tokenizer, model = tiny_models.tokenizer(), tiny_models.model()
    tokenizer.add_special_tokens({"additional_special_tokens": SPECIAL[family]})
    if opens:
        tokenizer.chat_template += "{% if add_generation_prompt %}" + FAMILIES[family][0] + "{% endif %}"

    def generate(input_ids, max_length, **_):
        return torch.cat([input_ids, torch.tensor([tokenizer.encode(text)])], 1)[:, :max_length]

    model.generate = generate
    return HFLM(model, tokenizer=tokenizer, **arguments)


def marks_of(backend, comments):
    got = score_of(HATEBR, backend, comments, apply_chat_template=True, limit=1, gen_kwargs="max_gen_toks=100")
    return got["accuracy"], got["unfinished"]


@pytest.mark.parametrize("opens", [False, True])
@pytest.mark.parametrize("family", ["magistral", "gemma 4", "seed-oss"])
def test_stock_hf_stops_where_it_drops_a_delimiter_and_the_flag_it_names_works(family, opens, comments):
    opener, end, _ = FAMILIES[family]
    thought = ("" if opens else opener) + r"Talvez \boxed{Sim}"
    with pytest.raises(ValueError, match=r"think_end_token=\d+ in --model_args") as stop:
        marks_of(speaking(family, f"{thought}{end}Não sei.", opens), comments)
    flag = {"think_end_token": str(stop.value).split("think_end_token=")[1].split()[0]}
    assert marks_of(speaking(family, f"{thought}{end}Não sei.", opens, **flag), comments) == (0, 0)
    assert marks_of(speaking(family, rf"{thought}{end}\boxed{{Sim}}", opens, **flag), comments) == (1, 0)
    assert marks_of(speaking(family, thought + " mas" * 100, opens, **flag), comments) == (0, 1)


def test_stock_hf_needs_no_flag_where_replies_stay_readable(comments):
    opener, end, closer = FAMILIES["gpt-oss"]
    assert marks_of(speaking("gpt-oss", rf"{opener}\boxed{{Não}}{end}\boxed{{Sim}}{closer}"), comments) == (1, 0)
    assert marks_of(speaking("gpt-oss", rf"{opener}\boxed{{Sim}}, mas"), comments) == (0, 1)
    assert marks_of(speaking("gemma 4", r"\boxed{Sim}"), comments) == (1, 0)


@pytest.mark.parametrize("obliges", [True, False])
def test_a_stock_completions_server_is_asked_to_keep_special_delimiters(obliges, comments, tmp_path):
    speaking("seed-oss", "", opens=True).tokenizer.save_pretrained(tmp_path)

    def message(payload):
        end = "</seed:think>" if obliges and payload.get("skip_special_tokens") is False else ""
        return {"content": rf"Vejamos.{end}\boxed{{Sim}}"}

    with ModelApi(message) as api:
        arguments = {
            "model": str(tmp_path),
            "base_url": f"{api.url}/v1/completions",
            "tokenizer_backend": "huggingface",
        }
        flags = {"model_args": arguments, "apply_chat_template": True, "limit": 2}
        if obliges:
            assert score_of(HATEBR, COMPLETIONS, comments, **flags)["accuracy"] == 1
        else:
            with pytest.raises(ValueError, match="reasoning parser"):
                evaluate(HATEBR, COMPLETIONS, comments, **flags)


@pytest.mark.parametrize("is_ours", [False, True])
def test_a_shrunk_budget_fits_a_template_that_adds_250_tokens(is_ours):
    def message(payload):
        tokens = 250 + sum(len(one["content"]) for one in payload["messages"])  # at worst, one for each character
        fits = tokens + payload["max_tokens"] <= 32768
        return {"content": r"\boxed{1}", "finish": "stop"} if fits else error(400, "too long")

    with ModelApi(message) as api:
        arguments = {"model": "served", "base_url": f"{api.url}/v1/chat/completions", "max_length": 32768}
        backend = connect(api.url, max_length=32768) if is_ours else CHAT
        evaluate(AIME, backend, model_args=arguments, apply_chat_template=True)
    assert api.asked == api.payloads and all(payload["max_tokens"] > 31000 for payload in api.asked)


def test_the_signature_says_which_defaults_a_server_rejected():
    def message(payload):
        return error(400, "temperature is not supported") if "temperature" in payload else {"content": "x"}

    with ModelApi(message) as api:
        results = evaluate(HATEBR, connect(api.url, ANTHROPIC), apply_chat_template=True, limit=2)
        assert "gen.temperature:unsent" in record(results, HATEBR)["signature"]
        with pytest.raises(ValueError, match="rejects temperature"):
            evaluate(HATEBR, connect(api.url, ANTHROPIC), apply_chat_template=True, gen_kwargs="temperature=0")
