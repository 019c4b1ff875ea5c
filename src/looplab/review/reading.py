"""Reads an answer: cuts it into sentences, and finds the ideas of vocabulary.yaml in each."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from looplab.data import read_yaml

Phrase = list[frozenset[str]]  # the stems that may stand at each place; none for a gap
GAP, NEAR = 4, 11  # words
PAUSE = ","  # stands for every mark that ends a clause
WORD = re.compile(r"[a-z]+(?:'[a-z]+)?|\d+(?:[.,]\d+)*|[-=]+>|[→²^=+%$]|[,;:()—–|]| [-/] ")
BULLET = re.compile(r"\s*(?:[-*+•>]|\(?\d+[.)])\s+")
FULL_STOP = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)(?<!\.\.\.)\s+")
WRAPPED = 60  # a line this long with no full stop was wrapped, and goes on below


@dataclass(frozen=True, order=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str  # as the student wrote it
    words: list[str]
    ideas: dict[str, list[Span]]

    def has(self, *ideas: str) -> bool:
        return any(idea in self.ideas for idea in ideas)

    def spans(self, *ideas: str) -> list[Span]:
        return [span for idea in ideas for span in self.ideas.get(idea, [])]

    def before(self, span: Span, idea: str, reach: int) -> bool:
        """Whether this idea comes at most `reach` words before the span, in the same clause."""
        return any(self._near(other, span, reach) for other in self.spans(idea))

    def after(self, span: Span, idea: str, reach: int) -> bool:
        return any(self._near(span, other, reach) for other in self.spans(idea))

    def _near(self, first: Span, second: Span, reach: int) -> bool:
        if not 0 <= second.start - first.end <= reach:
            return False
        return not _vocabulary().breaks.intersection(self.words[first.end : second.start])


def sentences(text: str) -> list[str]:
    blocks: list[str] = []
    wrapped = False
    for line in text.splitlines():
        bullet = BULLET.match(line)
        words = " ".join(line[bullet.end() if bullet else 0 :].split())
        if wrapped and not bullet and not words.istitle():
            blocks[-1] += f" {words}"
        else:
            blocks.append(words)
        wrapped = len(line) >= WRAPPED
    return [part.strip() for block in blocks for part in FULL_STOP.split(block) if part.strip()]


def read(sentence: str) -> Sentence:
    vocabulary = _vocabulary()
    plain = unicodedata.normalize("NFC", sentence).lower().replace("’", "'")
    bullet = BULLET.match(plain)
    words = [
        word
        for token in WORD.findall(plain, bullet.end() if bullet else 0)
        for word in _understand(token)
    ]
    ideas = defaultdict(list)
    for start, word in enumerate(words):
        for idea, phrase, company in vocabulary.phrases.get(word, []):
            end = next(_ends(phrase, words, start), None)
            near = [
                at
                for at in range(max(start - NEAR, 0), min(start + NEAR, len(words)))
                if at != start
            ]
            if end and all(any(any(_ends(part, words, at)) for at in near) for part in company):
                ideas[idea].append(Span(start, end))
    for idea in [idea for idea in ideas if f"except {idea}" in ideas]:
        barred = {at for span in ideas[f"except {idea}"] for at in range(span.start, span.end)}
        ideas[idea] = [
            span for span in ideas[idea] if barred.isdisjoint(range(span.start, span.end))
        ]
    return Sentence(sentence, words, {idea: spans for idea, spans in ideas.items() if spans})


def _ends(phrase: Phrase, words: list[str], at: int) -> Iterator[int]:
    """Where the phrase can end, if it starts here."""
    if not phrase:
        yield at
    elif not phrase[0]:
        for skip in range(GAP + 1):
            yield from _ends(phrase[1:], words, at + skip)
            if words[at + skip : at + skip + 1] == [PAUSE]:
                break
    elif (words[at] if at < len(words) else PAUSE) in phrase[0]:
        yield from _ends(phrase[1:], words, at + 1)


def stem(word: str) -> str:
    """Enough to make one word of check, checks, checked and checking."""
    for ending, instead in [("ies", "y"), ("ied", "y"), ("ing", ""), ("ed", ""), ("s", "")]:
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("ss"):
            word = word.removesuffix(ending) + instead
            break
    word = word.removesuffix("ly") if len(word) > 5 else word
    word = word.removesuffix("e") if len(word) > 3 else word
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


@lru_cache(maxsize=8192)
def _understand(token: str) -> list[str]:
    """A token as the vocabulary spells it."""
    vocabulary = _vocabulary()
    if spelled := vocabulary.spellings.get(token) or vocabulary.spellings.get(
        token.replace("'", "")
    ):
        return [stem(word) for word in spelled.split()]
    token = token.partition("'")[0]
    if token[0].isdecimal():
        return [token if token in ("1", "2") else "9"]
    if not token[0].isalpha():
        return ["=" if token[-1] in ">→" else token if token in "²^=+%$" else PAUSE]
    word = stem(token)
    if word in vocabulary.stems or len(token) < 4:
        return [word]
    # A typo. In a short word a changed letter makes another word, so only a slip is mended.
    slips = 2 if len(token) > 8 else 1
    for near, _, _ in process.extract(
        token, vocabulary.words, scorer=OSA.distance, score_cutoff=slips
    ):
        slipped = len(near) != len(token) or sorted(near) == sorted(token)
        if near[0] == token[0] and len(near) > 4 and (slipped or len(token) > 6):
            return [stem(near)]
    return [word]


@dataclass(frozen=True)
class Vocabulary:
    phrases: dict[str, list[tuple[str, Phrase, list[Phrase]]]]  # by first word; see `&`
    spellings: dict[str, str]
    breaks: frozenset[str]
    stems: frozenset[str]
    words: list[str]


@cache
def _vocabulary() -> Vocabulary:
    data = read_yaml(Path(__file__).with_name("vocabulary.yaml"))
    known = set(data["ordinary"].split())

    def choices(place: str) -> frozenset[str]:
        options = [] if place == "_" else place.split("/")
        words = [w for o in options for w in (data["sets"][o].split() if o.isupper() else [o])]
        known.update(words)
        return frozenset(map(stem, words))

    phrases = defaultdict(list)
    for idea, lines in data["ideas"].items():
        for line in lines:
            phrase, *company = (list(map(choices, part.split())) for part in line.split(" & "))
            for first in phrase[0]:
                phrases[first].append((idea, phrase, company))
    spellings = {form: word for word, forms in data["spellings"].items() for form in forms.split()}
    endings = ("", "s", "ed", "ing", "ly")
    words = sorted(
        {(w.removesuffix("e") if e in ("ed", "ing") else w) + e for w in known for e in endings}
    )
    return Vocabulary(
        dict(phrases), spellings, choices("BREAK"), frozenset(map(stem, known)), words
    )
