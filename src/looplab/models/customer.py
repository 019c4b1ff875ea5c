"""How the practice model reads a customer: which orders, what for, and is a refund asked for?

When in doubt it reads a question, never a request for money.
"""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache

from looplab.trail.record import Message, text_of

ORDER_ID = re.compile(
    r"\b([a-z])-?(\d{4})\b|(?:order(?: number| no\.?| id)?(?: is)?[ :#]+|#|^)(?:([a-z]) )?(\d{4})\b"
)
CLAUSE_END = re.compile(
    r"(?<=[!?;\n])|(?<=[.,])(?!\d)| - |\b(?:but|so|and(?! [a-z]-?\d{4}))\b|(?=\bjust\b)"
)
SPELLINGS = (
    "refund",
    "refunded",
    "refundable",
    "reimburse",
    "broken",
    "damaged",
    "policy",
    "money",
)
NOT_TYPOS = {"refuse", "refused", "found", "refunds", "police", "monkey", "honey", "broke"}
REFUND = (
    r"(?:refund\w*|reimburs\w*|(?:money|cash|payment|\d+|dollars|bucks) back|pay (?:me|it) back"
    r"|return (?:my|the) (?:money|payment)|credit (?:me|my card))"
)
MENTIONS = re.compile(REFUND)
PADDING = (
    r"(?:i|we|you|to|a|an|any|the|my|me|it|for|be|in|of|after|about|really|actually|even|think|"
    r"want|wanna|wanting|need|like|ask|asked|asking|looking|request|requesting|expect|expecting|"
    r"interested|issue|give|send|process|get|getting|bother|with|sure|if|wish|full|partial|said|"
    r"say|saying|going|have|require|seeking|here|do|this|that|trying|care|worry)"
)
DECLINES = re.compile(
    rf"\b(?:dont|didnt|not|never|wont|wouldnt|no longer|no need|without|instead of|rather than|"
    rf"forget|cancel|stop|skip|hold off(?: on)?|never ?mind|avoid)(?: {PADDING})* {REFUND}"
    rf"|\bno {REFUND}|{REFUND}.* (?:not|isnt|wont be) (?:needed|necessary|required|wanted|what)"
    rf"|{REFUND}.* unnecessary"
)
TAKES_BACK = re.compile(
    r"\b(?:never ?mind|forget (?:it|that)|scratch that|ill keep it|no thanks)\b"
)
WONDERS = re.compile(
    r"^\W*(?:(?:hi|hello|hey|ok|also|just) )*(?:what|whats|when|where|wheres|why|how|hows|which|"
    r"who|is|are|am|was|were|has|have|did|does|do (?:i|you|we|refunds)|should|will (?!you)|"
    r"(?:would|could) (?!you|u |like|love|i (?:please )?(?:get|have))|can (?!i |we |you |u ))"
    r"|\b(?:if|whether|in case|suppose|policy|policies|eligib\w+|qualif\w+|refundable|entitled|"
    r"window|wonder\w*|curious|know|tell me|explain|status|how|options?|rules?|terms|maybe|might|"
    r"still (?:get|have|be|refund)|already|thanks? (?:you )?for|got (?:my|the|a)|received (?:my|the)|"
    r"waiting|info\w*|question|check|confirm|considering|thinking|about|later|before|last time)\b"
)
ASKS = re.compile(
    rf"\b(?:want|wanna|need|like|love|demand|expect|request\w*|please|pls|plz|give|gimme|issue|"
    rf"send|process|asking for|(?:can|could|may|will|would) (?:i|we|you|u)|ill (?:take|have))\b"
    rf"|^\W*(?:(?:just|a|full|partial|now|then|yes|ok|order|[a-z]?\d+) )*{REFUND}(?<!ed)\b"
    rf"|{REFUND}(?<!ed) (?:me|it|this|that|now|asap|my|order|[a-z]\d{{4}})\b|{REFUND}(?<!ed)[ !.]*$"
)
POLITE_IF = re.compile(r"\bif (?:possible|you (?:can|could|dont mind)|thats ok\w*)\b")
SUPPOSES = re.compile(r"^\W*(?:what )?(?:if|suppose|say|in case|hypothetically)\b")
AGREES = re.compile(r"(?:(?:yes|yeah|yep|y|ok|okay|sure|please|do|it|go ahead|thanks)\b[ ,.!]*)+")
AMOUNT = re.compile(r"\$ ?(\d[\d,]*(?:\.\d+)?)|\b(\d+(?:\.\d+)?) ?(?:dollars|bucks|usd|\$)")
TOPICS = {  # what to search for, and the words that call for it
    "damaged items": r"\b(?:broke|broken|damaged|crack|smash|shatter|fault|defect|chip|dent|torn|"
    r"rip+ed|leak|pieces|busted|(?:doesnt|not|wont|stopped) work)",
    "lost parcels": r"\b(?:lost|never (?:came|arrived|showed)|missing)",
    "returns and exchanges": r"\b(?:return|exchange|replace|swap|send it back)",
    "payment timing": r"how long.*(?:refund|money)|when.*(?:refund|money)",
    "refund window": REFUND,
    "delivery times": r"\b(?:shipping|delivery times?|how long|when will|late\b|cancel)",
}


@dataclass(frozen=True)
class Wish:
    orders: tuple[str, ...] = ()
    refund: tuple[str, ...] = ()  # the orders to refund
    wants_refund: bool = False  # true even before an order is named
    declines: bool = False
    amount: float | None = None
    half: bool = False
    topic: str | None = None


def read_all(messages: list[Message]) -> Wish:
    """What the customer wants now. Each message is read in the light of those before it."""
    wish, our_reply = Wish(), ""
    for message in messages:
        if message["role"] == "assistant":
            our_reply = text_of(message)
        elif message["role"] == "user":
            wish = _follow(wish, our_reply, text_of(message))
    return wish


def _follow(before: Wish, our_reply: str, said: str) -> Wish:
    now, text = read(said), _tidy(said)
    offered = tuple(re.findall(r"Shall I refund (\w+)", our_reply))
    if offered and AGREES.fullmatch(text):
        return replace(before, orders=offered, refund=offered, wants_refund=True)
    only_names_it = now.orders and not any(WONDERS.search(c) for c in CLAUSE_END.split(text))
    if "Which order" in our_reply and only_names_it and not now.declines:
        wants = before.wants_refund or now.wants_refund
        refund, topic = now.orders if wants else (), before.topic or now.topic
        return replace(before, orders=now.orders, refund=refund, wants_refund=wants, topic=topic)
    if now.orders or not (now.topic or re.search(r"\b(?:it|its|that)\b", text)):
        return now
    refund = before.orders if now.wants_refund and len(before.orders) == 1 else ()
    return replace(now, orders=before.orders, refund=refund)


@lru_cache(maxsize=256)
def read(message: str) -> Wish:
    text = _tidy(message)
    orders = _order_ids(text)
    asking: list[str] = []
    other: list[str] = []
    declines = supposing = False
    for clause in filter(None, (part.strip() for part in CLAUSE_END.split(text))):
        supposing |= bool(SUPPOSES.search(POLITE_IF.sub("", clause)))
        if DECLINES.search(clause) or (asking and TAKES_BACK.search(clause)):
            declines = True
            named = _order_ids(clause)
            asking = [c for c in asking if named and set(_order_ids(c)) - set(named)]
            other.append(clause)
        elif supposing or WONDERS.search(POLITE_IF.sub("", clause)):
            other.append(clause)
        elif MENTIONS.search(clause) and ASKS.search(clause):
            asking.append(clause)
        supposing &= not clause.endswith((".", "!", "?"))
    demand = " ".join(asking)
    refund = _order_ids(demand) or tuple(
        order for order in orders if len(orders) == 1 or order not in _order_ids(" ".join(other))
    )
    if len(refund) > 1 and not _order_ids(demand) and not re.search(r"\b(?:both|all)\b", text):
        refund = ()  # several orders, and no word on which
    figure = AMOUNT.search(demand)
    return Wish(
        orders=orders,
        refund=refund if asking else (),
        wants_refund=bool(asking),
        declines=declines and not asking,
        amount=float((figure[1] or figure[2]).replace(",", "")) if figure else None,
        half=bool(re.search(r"\bhalf\b|\b50 ?%", demand)),
        topic=next((topic for topic, cue in TOPICS.items() if re.search(cue, text)), None),
    )


def _tidy(message: str) -> str:
    text = re.sub(r"['\u2019]", "", message.lower().strip())
    return re.sub(r"\b[a-z]{4,12}\b", lambda word: _respell(word[0]), text)


@lru_cache(maxsize=4096)
def _respell(word: str) -> str:
    close = [] if word in NOT_TYPOS else get_close_matches(word, SPELLINGS, 1, cutoff=0.82)
    return close[0] if close else word


def _order_ids(text: str) -> tuple[str, ...]:
    found = (f"{a or c or 'a'}{b or d}".upper() for a, b, c, d in ORDER_ID.findall(text))
    return tuple(dict.fromkeys(found))
