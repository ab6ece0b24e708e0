"""Where a reply's answer begins, in every family's format."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eval_atlas.scoring.reasoning import DELIMITERS, Reasoning
from eval_atlas.spec.reply import Reply

# What a model writes before its reasoning, between that and the answer, and after the answer.
FAMILIES = {
    "qwen": ("<think>\n", "\n</think>", ""),
    "magistral": ("[THINK]", "[/THINK]", ""),
    "gpt-oss": ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>", "<|return|>"),
    "gpt-oss without special tokens": ("analysis", "assistantfinal", ""),
    "gemma 4": ("<|channel>thought\n", "<channel|>", ""),
    "seed-oss": ("<seed:think>", "</seed:think>", ""),
    "kimi-vl": ("◁think▷", "◁/think▷", ""),
    "kimi k3": (
        "<|open|>think<|sep|>",
        "<|close|>think<|sep|><|open|>response<|sep|>",
        "<|close|>response<|sep|><|close|>message<|sep|>",
    ),
    "muse": (" to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>", "<|eot|>"),
    "inkling": ("<|content_thinking|>", "<|end_message|><|message_model|><|content_text|>", "<|end_message|>"),
    "command": ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|>"),
    "solar": ("<|think|>", "<|end|><|begin|>assistant<|content|>", ""),
    "openthinker": ("<|begin_of_thought|>", "<|end_of_thought|>\n\n<|begin_of_solution|>", "<|end_of_solution|>"),
    "apriel": ("Here are my reasoning steps:\n", "\n[BEGIN FINAL RESPONSE]", "[END FINAL RESPONSE]"),
    "prompted": ("\n<thinking>", "</thinking>", ""),
}


@pytest.mark.parametrize("reasoning", [Reasoning(), Reasoning("</think>"), Reasoning(opened=True)])
@pytest.mark.parametrize("family", FAMILIES)
def test_the_answer_follows_the_reasoning(family, reasoning):
    opens, ends, closes = FAMILIES[family]
    reply = f"{opens}Perhaps 19{ends}23{closes}"
    assert reasoning.answer_part(reply) == "23"
    assert reasoning.answer_start(reply) == reply.index("23")
    assert reasoning.answer_part(f"{opens}Perhaps 23") is None


@pytest.mark.parametrize(
    ("reasoning", "reply", "answer"),
    [
        (Reasoning(), "analysis of the soil", "analysis of the soil"),
        (Reasoning(), "analysisperhaps 23", None),
        (Reasoning(), "23 <reasoning>as</reasoning>", "23 <reasoning>as</reasoning>"),
        (Reasoning(), "Fine. Here is my response: 23", "Fine. Here is my response: 23"),
        (Reasoning(), "Here is my thought process: 19. Here is my response:23", "23"),
        (Reasoning(), "Here is my thought process: 23", "Here is my thought process: 23"),
        (Reasoning().after("End with 'Here is my response:'. 20 + 3?"), "Here is my thought process: 23", None),
        (Reasoning(), "I need no <think> tag: 23", "I need no <think> tag: 23"),
        (Reasoning(), "23, with no `[THINK]` or `[/THINK]`.", "23, with no `[THINK]` or `[/THINK]`."),
        (Reasoning(), '<think>19</think>23, after "</think>"', '23, after "</think>"'),
        (Reasoning(), "<think>I will end with `</think>`. Perhaps 23", None),
        (Reasoning(), "Sure! <think> Perhaps 23", None),
        (Reasoning(), "<think>not [/THINK] 23", None),
        (Reasoning(), "[THINK]a</think>b[/THINK]23", "23"),
        (Reasoning(), "a <thought> b</think>23", "23"),
        (Reasoning(), "</think>23<think>or not", None),
        (Reasoning(), "23<|END_RESPONSE|>", "23"),
        (Reasoning(), "", ""),
        (Reasoning(withheld=True), " ", None),
        (Reasoning(opened=True), "23", None),
        (Reasoning("</plan>"), "<plan>23", None),
        (Reasoning("FINAL:"), "<think>19 FINAL:23", "23"),
        (Reasoning("[/THINK]", opened=True), Reply("23", "a server took this out").transcript(), "23"),
        (Reasoning().after("Assistant: <thinking>\n"), "19</thinking>23", "23"),
        (Reasoning().after("<think>\n\n</think>\n\n"), "23", "23"),
    ],
)
def test_delimiters_in_odd_places(reasoning, reply, answer):
    assert reasoning.answer_part(reply) == answer


CLOSING, PLAIN = Reply("Let me see.</think>Sim"), Reply("Sim")
LONG = "Let me see. " * 9


@pytest.mark.parametrize(
    ("replies", "opened"),
    [
        ([CLOSING] * 9 + [Reply("Talvez Sim. Espere", ended="stop")], True),
        ([CLOSING] * 2 + [Reply(LONG, ended="length")] * 98, True),
        ([CLOSING] * 3 + [Reply(LONG)] * 20, True),
        ([CLOSING] + [PLAIN] * 300, False),
        ([CLOSING, Reply(LONG)], False),
        ([CLOSING] * 2 + [PLAIN] * 8, False),
        ([CLOSING] * 2 + [Reply(LONG)] * 300, False),
        ([CLOSING] * 3 + [Reply(LONG, ended="stop")] * 7, False),
        ([CLOSING] * 3 + [Reply("<think>a</think>Sim")] * 7, False),
        ([], False),
    ],
)
def test_replies_tell_whether_an_unseen_template_opened_the_reasoning(replies, opened):
    assert Reasoning().shown_by(replies).opened is opened


@pytest.mark.parametrize(("ended", "is_answer"), [("stop", True), ("length", False)])
def test_replies_that_finish_without_granites_end_outvote_one_that_has_it(ended, is_answer):
    text = "Here is my thought process: 23"
    shown = Reasoning().shown_by([Reply(text, ended=ended)] * 9 + [Reply(text + " Here is my response: 23")])
    assert shown.answer_part(text) == (text if is_answer else None)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*sorted(DELIMITERS), "analysis", "final", "A", " "]), max_size=12).map("".join))
def test_the_answer_stands_where_it_is_said_to_start(reply):
    start, answer = Reasoning().answer_start(reply), Reasoning().answer_part(reply)
    assert answer is None if start is None else reply.startswith(answer, start)
    assert Reasoning().answer_part(f"<think>{reply}</think>23") == "23"
