"""How a reply is read: tables of gold, reply and result through lm-eval, then properties."""

import functools
import json
import sys
from subprocess import run

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Scripted, evaluate, score_of, write_rows

import eval_atlas
from eval_atlas import catalog

CITIES = ["Natal", "São Luís", "Recife", "Maceió e Belém", "-2,5"]
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)
ROWS = {
    "aime": ("aime2024_i", "reward", lambda gold: {"problem": "p", "answer": gold}),
    "enem": ("poetav2_min_enem", "accuracy", lambda gold: {"question": "q", "alternatives": CITIES, "label": gold}),
    "rte": (
        "poetav2_min_assin2_rte",
        "accuracy",
        lambda gold: {"premise": "p", "hypothesis": "h", "entailment_judgment": gold},
    ),
    "sts": (
        "poetav2_min_assin2_sts",
        "proximity_score",
        lambda gold: {"premise": "p", "hypothesis": "h", "relatedness_score": gold},
    ),
    "inferbr": ("poetav2_min_inferbr", "accuracy", lambda gold: {"premise": "p", "hypothesis": "h", "label": gold}),
    "hatebr": ("poetav2_min_hatebr", "accuracy", lambda gold: {"comentario": "c", "label_final": gold}),
    "faquad": ("poetav2_min_faquad", "f1_score", lambda gold: {"context": "c", "question": "q", "answers": gold}),
}
RIGHT = {
    ("aime", "73"): [
        r"\text{73}",
        "m + n = 73",
        r"\ 73\ ",
        r"73\text{ cm}^2",
        r"73\,\text{m}",
        "73,",
        "m = 70, n = 3, m + n = 73",
        "f(2, 3) = 73",
        "073",
        r"\textbf{(073) }",
        r"73^\circ",
        "73.0",
        r"73 \text{ ways}",
        r"\boxed{73}",
        "70+3=73",
        r"\$73.",
    ],
    ("enem", "C"): [
        "c",
        "(C)",
        r"\textbf{C.}",
        "C) Recife",
        "Recife",
        r"\text{Letra C}",
        "Alternativa C: Recife",
        "A resposta é C",
        "C - é a capital",
        "Recife (C)",
        "**C**",
        "Alternativa C correta",
        "Item C",
    ],
    ("enem", "B"): ["sao luis", r"S\~{a}o Lu\'{\i}s", "B) São Luís, a ilha"],
    ("enem", "D"): ["D) Maceió e Belém"],
    ("enem", "E"): ["-2.5", "E) -2{,}5"],
    ("rte", 0): [
        "NAO.",
        r"\mathrm{N\tilde{a}o}",
        "Não, não há prova ou indício",
        r"\text{N\~ao}",
        "Resposta: não",
        "Não, a hipótese não decorre",
        "“Não”",
    ],
    ("rte", 1): ["sim!", "*Sim*.", "Sim ✅", r"\mathbf{Sim}", "Sim, pois não há como ser falsa"],
    ("hatebr", 0): ["Não ofensivo", "inofensivo"],
    ("inferbr", 0): ["contradicao", r"Contradi\c{c}\~{a}o", "CONTRADIÇÃO"],
    ("sts", 3.5): ["3,5", "3{,}5", r"\text{3.50}", "3.5/5", "3,5 (de 5)", "Nota: 3,5.", "3,5 (parecidas)"],
}
WRONG = {
    ("aime", "23"): [
        "123",
        "9^{9^{9^{9}}}",
        "23 or 24",
        "22, x = 23",
        "2**3",
        r"23\text{million}",
        r"22} or maybe \boxed{23",
        "22, 23",
        "x = 22, y = 23",
        r"23\pi",
        "23!",
        "-23",
        "2 3",
        r"\frac{2}{3}",
        "23.5",
        r"\frac{46}{2}",
        "x >= 23",
        "23 thousand",
        "2³",
        "22 = 23",
        "9" * 5000,
    ],
    ("enem", "C"): [
        "B ou C",
        "C ou B",
        "C, B",
        "C/D",
        "C) Recife / Natal",
        "C: não, Natal",
        "C, E também",
        "CD",
        "C e D",
        "C) Natal",
        "C) Recife ou Natal",
        "C) Recife, D) Maceió",
        "não é C",
        "C (talvez B)",
        "F",
    ],
    ("enem", "A"): ["A capital é outra", "A, B, C, D, E"],
    ("enem", "E"): ["2,5", "-25"],
    ("rte", 1): ["Sim ou Não", "Sim/Não", "Sim, não", "simples", "Sim (talvez)"],
    ("rte", 0): ["Não sei", "Não e Sim"],
    ("inferbr", 2): ["Neutro ou Implicação", "Neutro - Contradição"],
    ("sts", 3.0): ["parecidas", "3 ou 4", "3-4", "3, 0", "-3", r"\frac{6}{2}", "nan"],
    ("sts", 5.0): ["7", "5.01"],
}
CASES = [
    ("aime", "025", r"\boxed{25}", 1, 1),
    ("aime", "73", r"$\boxed{\text{73}}$.", 1, 1),
    ("aime", "23", "The answer is 23.", 0, 0),
    ("aime", "23", "\\boxed{19}\n\nNo, I slipped: \\boxed{23}", 1, 1),
    ("aime", "23", r"\boxed{23}, inside \boxed as you asked", 1, 1),
    ("aime", "23", r"\boxed{23} goes in \boxed{} or \boxed{\text{ }}", 1, 1),
    ("aime", "23", r"\boxed{23} or rather \boxed{2", 0, 0),
    ("aime", "23", r"$\boxed{22}$ or $\boxed{23}$", 0, 1),
    ("aime", "23", r"try \boxed{23}</think>I cannot tell.", 0, 0),
    ("aime", "23", None, 0, 0),
    ("enem", "C", "C", 0, 0),
    ("sts", 2.0, r"\boxed{5}", 0.25, 1),
    ("faquad", ["a reitoria", "o Conselho Superior"], r"\boxed{\text{CONSELHO superior.}}", 1, 1),
    ("faquad", ["75% da carga horária"], r"\boxed{75\% \text{ da carga horaria}}", 1, 1),
    ("faquad", ["dia a dia"], r"\boxed{dia}", 2 / 3, 1),
    *((task, gold, f"\\boxed{{{answer}}}", 1, 1) for (task, gold), answers in RIGHT.items() for answer in answers),
    *((task, gold, f"\\boxed{{{answer}}}", 0, 1) for (task, gold), answers in WRONG.items() for answer in answers),
]


def one_row(tmp_path, kind, gold, model, options=None, **flags):
    task, _, row = ROWS[kind]
    return score_of(
        task, model, {"data_file": write_rows(tmp_path / "row.jsonl", [row(gold)]), **(options or {})}, **flags
    )


@pytest.mark.parametrize("kind", ROWS)
def test_replies_score_as_a_fair_marker_would(kind, tmp_path):
    task, metric, row = ROWS[kind]
    cases = [case[1:] for case in CASES if case[0] == kind]
    rows = [row(gold) | {next(iter(row(gold))): str(number)} for number, (gold, *_) in enumerate(cases)]

    def number_of(document):
        return int(document[{"comentario": "comment"}.get(name := next(iter(rows[0])), name)])

    model = Scripted(lambda request: cases[number_of(request.doc)][1])
    results = evaluate(task, model, {"data_file": write_rows(tmp_path / "rows.jsonl", rows)})
    got = {number_of(sample["doc"]): (sample[metric], sample["format_reward"]) for sample in results["samples"][task]}
    assert [case for number, case in enumerate(cases) if got[number] != pytest.approx(case[2:])] == []


@pytest.mark.parametrize(
    ("reply", "opens", "arguments", "reward", "unfinished"),
    [
        (r"<think>perhaps \boxed{23}, let me check", "", {}, 0, 1),
        (r"<think>\boxed{1}</think>\boxed{23}", "", {}, 1, 0),
        (r"</think>\boxed{23}<think>or not", "", {}, 0, 1),
        (r"perhaps \boxed{23}, but", "<think>\n", {}, 0, 1),
        (r"so</think>\boxed{23}", "<think>\n", {}, 1, 0),
        (r"\boxed{23}", "<think>\n", {"think_end_token": "</think>"}, 1, 0),
        (r"\boxed{23}", "<think>\n\n</think>\n\n", {}, 1, 0),
    ],
)
def test_reasoning_however_it_arrives(reply, opens, arguments, reward, unfinished, tmp_path):
    got = one_row(
        tmp_path, "aime", "23", Scripted(reply, generation_prompt=opens), model_args=arguments, apply_chat_template=True
    )
    assert (got["reward"], got["format_reward"], got["unfinished"]) == (reward, reward, unfinished)


def test_reasoning_that_filled_the_budget_was_never_stripped(tmp_path, tiny_llama):
    model = Scripted("\\boxed{23}" + " but" * 80, generation_prompt="<think>")
    arguments = {"pretrained": tiny_llama, "think_end_token": "</think>"}
    got = one_row(
        tmp_path, "aime", "23", model, model_args=arguments, apply_chat_template=True, gen_kwargs="max_gen_toks=60"
    )
    assert (got["reward"], got["unfinished"]) == (0, 1)


@pytest.mark.parametrize(
    ("reply", "reward"), [(r"[THINK]\boxed{23}", 0), (r"\boxed{23}[/THINK]no", 0), (r"[THINK]a[/THINK]\boxed{23}", 1)]
)
def test_another_delimiter(reply, reward, tmp_path):
    assert one_row(tmp_path, "aime", "23", Scripted(reply), {"reasoning_end": "[/THINK]"})["reward"] == reward


@functools.cache
def sample_rows():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVAL_ATLAS_DATA", "sample")
        names = [*catalog.tasks_in("poetav2_min"), "aime2024_i", "flawedfictions", "reddit_user_grouping"]
        rows = [eval_atlas.load(name)[0] for name in names]
        return [*rows, eval_atlas.load("flawedfictions", prompt_name="conterror_detector_prompt.txt")[0]]


PIECES = [
    *("\\boxed{", "}", "{", "\\", "\\text{", "<think>", "</think>", "<answer>", "</answer>", "User 1: ", "<response>"),
    *(
        "</response>",
        "<decision>",
        "</decision>",
        "<error_lines>",
        "</error_lines>",
        "error",
        "1",
        "²",
        "๓",
        "A",
        "Sim",
    ),
    *("=", ",", "-", ".", "(", ")", "[", " ", "\n", " ou ", "\ud800", "İ", "$", "*"),
]
NOISE = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)


@QUICK
@given(NOISE)
def test_no_reply_raises_or_leaves_the_range(noise):
    for row in sample_rows():
        for reply in (noise, f"\\boxed{{{noise}}}", f"<answer>User 1:{noise}</answer>"):
            marks = eval_atlas.score(row["task"], row, reply)
            assert 0 <= marks.pop("reward") <= 2
            assert all(0 <= value <= 1 for name, value in marks.items() if name != "npm")


@QUICK
@given(
    NOISE,
    st.lists(st.sampled_from([r"\text{%s}", r"\mathbf{%s}", " %s ", "$%s$", r"\,%s\;", "{%s}"]), max_size=3),
    st.booleans(),
)
def test_reasoning_and_decoration_never_cost_a_point(reasoning, wrappers, shouts):
    for row in sample_rows()[:10]:
        answer = functools.reduce(
            lambda text, wrapper: wrapper % text, wrappers, row["answer"].upper() if shouts else row["answer"]
        )
        reply = f"{reasoning}</think>Logo: \\boxed{{{answer}}}."
        assert eval_atlas.score(row["task"], row, reply)["reward"] == (1 if "aime" in row["task"] else 2)
        assert eval_atlas.score(row["task"], row, reply[:-2])["reward"] == 0
        assert eval_atlas.score(row["task"], row, "<think>" + reply.replace("</think>", ""))["reward"] == 0


def test_degenerate_megabyte_replies_end_with_no_credit():
    """Quadratic reading would take hours here."""
    for piece in ("\\boxed{", "\\boxed{}", "{", "9", " ", "(", "[", "User ", "<decision>"):
        flood = piece * (1_000_000 // len(piece))
        quoted = f"<response><error_lines>{flood}</error_lines><decision>Yes</decision></response>"
        for row in sample_rows()[-4:]:
            for reply in (flood, f"\\boxed{{{flood}}}", f"<answer>\nUser 1: {flood}</answer>", quoted):
                marks = eval_atlas.score(row["task"], row, reply)
                assert marks.get("localization_full", marks["reward"]) == 0


def test_scoring_imports_no_heavy_library():
    code = (
        "import json, pkgutil, sys, importlib, eval_atlas.scoring as s\n"
        "for module in pkgutil.iter_modules(s.__path__): importlib.import_module(f'{s.__name__}.{module.name}')\n"
        "print(json.dumps(list(sys.modules)))"
    )
    imported = json.loads(run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    assert "eval_atlas.scoring.box" in imported
    assert {"lm_eval", "datasets", "torch"}.isdisjoint(imported)
