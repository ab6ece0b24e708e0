"""Read a short answer as a fair marker would. None means unreadable or hedged."""

import re
from collections.abc import Mapping, Sequence

from .decoration import fold, plain_text

LONGEST_ANSWER = 4000  # characters; room for an option copied in full

_LEAD_IN = re.compile(
    r"(?:(?:(?:a |the )?(?:resposta|answer|alternativa|op[cç][aã]o|option|letra|item|nota|pontua[cç][aã]o"
    r"|similaridade|r[oó]tulo|classifica[cç][aã]o|jawaban(?:nya)?|pilihan|đáp án|câu trả lời)"
    r"(?: (?:final|corret[ao]|certa|yang benar|đúng))?(?: (?:é(?: a(?= \w))?|is|adalah|là))?(?!\w)"
    r"|final(?= answer)|คำตอบ(?:ที่ถูกต้อง)?(?:คือ)?|ข้อ(?= ?\d))[ :=]*){1,3}",
    re.IGNORECASE,
)
_HEDGE_WORD = re.compile(r"\b(?:ou|or|talvez|maybe|perhaps|atau|mungkin|hoac)\b|หรือ")
_CLAUSE_BREAK = re.compile(r"[,.;:!?()\[\]/|\"'“”–—]|(?<!\w)-|-(?!\w)")
_CONJUNCTION = re.compile(rf"\b(?:e|and|dan|mas|but)\b|{_HEDGE_WORD.pattern}")
_PRAISE = re.compile(r"(?: (?:é a|está|is))? (?:corret[ao]|certa|correct)\.?$")
_TYPESET_UNIT = re.compile(r"(?<=\d)(?:\\[,; ]|[ ~]){0,4}\\(?:text|mathrm)\{ ?([A-Za-z]{2,}|[msgh])\}(?:\^\{?[23]\}?)?")
_MARKED = re.compile(r"[(\[]?(\w)(?:( ?[)\].:,(–—!-]+) ?| |$)(.*)")
_MARKER_LAST = re.compile(r"(.+) [(\[](\w)[)\]]\.?")
_LONE_CHARACTER = re.compile(r"(?<![\w'’-])\w(?![\w'’-])")
_NOT_MEANING = re.compile(r"(?<!\d)[.,]|[.,](?!\d)|[\s;:!?()\[\]\"'“”‘’]|(?<=[^\W\d])-(?=[^\W\d])")
_DECIMAL = re.compile(
    r"(?:[^\W\d]+ ?= ?|≈ ?|\\approx ?)?[(\[]?(-?\d{1,9}(?:[.,]\d{1,20})?)[)\]]?"
    r"(?: ?\(?(?:/|de|em) ?5(?:[.,]0)?\)?)?(?: pontos?)?[.!]?(?: ?[(:,–—-] ?(\D*))?"
)
_INTEGER = re.compile(r"[(\[]?\+?(-?\d+)(?:\.0*)?[)\]]? ?[°%]?((?: [A-Za-z]{2,}){0,4})[.,;]?")
_NOT_A_UNIT = re.compile(
    r"\b(?:hundred|thousand|[mb]illion|dozen|pi|squared|cubed|factorial|halves|(?:third|fourth|fifth)s?"
    r"|not|wrong|incorrect|least|most|more|less)\b"
)


def _bare(answer: str) -> str:
    if len(answer) > LONGEST_ANSWER:
        return ""
    text = _PRAISE.sub("", plain_text(answer))
    lead_in = _LEAD_IN.match(text)
    return text[lead_in.end() :] if lead_in else text


def _gist(text: str) -> str:
    """Equal for two spellings of one option. Signs and decimal points count."""
    return _NOT_MEANING.sub("", fold(text)).replace(",", ".")


def read_label(answer: str, spellings: Mapping[str, str]) -> str | None:
    """The label that opens the answer, unless the rest names another. `spellings` has folded keys."""
    text = fold(_bare(answer))
    if text in spellings:
        return spellings[text]
    clauses = [clause for part in _CLAUSE_BREAK.split(text) if (clause := part.strip())]
    if not clauses or clauses[0] not in spellings or any(map(_HEDGE_WORD.match, clauses)):
        return None
    named = {spellings.get(part.strip()) for clause in clauses for part in _CONJUNCTION.split(clause)}
    return spellings[clauses[0]] if named <= {spellings[clauses[0]], None} else None


def read_choice(answer: str, options: Sequence[str], markers: str) -> int | None:
    """The index of the option named by its marker, its text or both."""
    markers = markers[: len(options)]
    positions = {marker.lower(): index for index, marker in enumerate(markers)}
    text = _bare(answer)
    marked = _MARKED.fullmatch(text)
    index = positions.get(marked[1].lower()) if marked else None
    if marked and index is not None and not _gist(marked[3]):
        return index
    if not _gist(text):
        return None

    gists = [_gist(plain_text(option)) for option in options]
    for whole in (_gist(text), _gist(plain_text(answer))):
        if gists.count(whole) == 1:
            return gists.index(whole)
    if (last := _MARKER_LAST.fullmatch(text)) and last[2].lower() in positions:
        trailing = positions[last[2].lower()]
        if gists[trailing] == _gist(last[1]):
            return trailing
    if marked is None or index is None:
        return None
    separator, rest = marked[2], marked[3]
    if _gist(rest) == gists[index]:
        return index
    is_decimal = text[0].isdigit() and text[2:3].isdigit()
    if not separator or is_decimal or _gist(rest) in gists:
        return None
    named = {_gist(clause) for clause in _CLAUSE_BREAK.split(rest)}
    if any(gist in named and gist not in gists[index] for gist in gists):
        return None
    others = set(positions) - {marked[1].lower()}
    is_listed = "," in separator and rest[0].isupper() and rest.partition(" ")[0].lower() in others
    return None if is_listed or _offers_another(rest, options[index], others) else index


def _offers_another(remark: str, own_option: str, other_markers: set[str]) -> bool:
    if _HEDGE_WORD.search(fold(remark)) and not _HEDGE_WORD.search(fold(own_option)):
        return True
    own_characters = set(_LONE_CHARACTER.findall(own_option))
    for lone in _LONE_CHARACTER.finditer(remark):
        following = remark[lone.end() : lone.end() + 2]
        # "a" and "e" before another word are Portuguese words, not markers.
        is_word = lone[0] in "aAeE" and following[:1] == " " and following[1:].isalnum()
        is_quoted = lone[0] in own_characters and following[:1] != ")"
        if lone[0].lower() in other_markers and not is_word and not is_quoted:
            return True
    return False


def read_decimal(answer: str) -> float | None:
    """One number, with a decimal point or comma, perhaps "out of 5" or with a remark."""
    match = _DECIMAL.fullmatch(_bare(answer))
    if match is None or _HEDGE_WORD.search(fold(match[2] or "")):
        return None
    return float(match[1].replace(" ", "").replace(",", "."))


def read_integer(answer: str) -> str | None:
    """One integer in canonical digits, perhaps ending an equation or followed by a unit."""
    text = _bare(_TYPESET_UNIT.sub(lambda unit: f" {unit[1]}" if len(unit[1]) > 1 else "", answer))
    left, _, value = text.rpartition("=")
    match = _INTEGER.fullmatch(value.strip())
    if match is None or _HEDGE_WORD.search(text.lower()) or _NOT_A_UNIT.search(match[2].lower()):
        return None
    integer = str(int(match[1]))
    if left.endswith(("<", ">", "!", "\\not")):
        return None
    *others, own = re.split(r"[,;]|\band\b", re.sub(r"\([^()]*\)|,(?=\d{3}\b)", "", left))
    # Several values are several answers, unless they lead up to their sum: m = 5, n = 18, m + n = 23.
    if others and not ("+" in own and all("=" in other for other in others)):
        return None
    last_side = left.rpartition("=")[2]
    stated = _INTEGER.fullmatch(last_side.strip())
    return None if stated and not stated[2] and str(int(stated[1])) != integer else integer
