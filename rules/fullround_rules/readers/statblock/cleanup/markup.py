"""Undo what web pages, forums and PDFs do to text. Line breaks and tabs are kept."""

import html
import re
import unicodedata

_MISREAD_SIGNS = {
    sign.encode().decode("cp1252"): sign for sign in ("–", "—", "−", "×", "’", "\xa0")
}
_SIGNS = (
    ("\x1b\\[[0-9;]{0,20}m", ""),
    ("[\xad\u200b-\u200f\u2060\ufeff¹²³⁴†‡ᴮᴹ\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]", ""),
    ("\r\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n"),
    ("[‐-―−\x96\x97]", "-"),
    ("[×✕]", "x"),
    ("[‘’\x91\x92]", "'"),
    ("⁄", "/"),
)
_UNSHOWN = r"(?i)<(style|title|script)\b[^<>]{0,200}>[^<]*+</\1>|<[!?][a-z][^<>]{0,300}>"
_MARKUP = (
    (r"(?i)<(?:br|hr|/?p|/?div|/h\d|/?tr|/?li)\b[^<>]{0,200}>", "\n"),
    (r"(?i)</t[dh]>\s{0,40}<t[dh]\b[^<>]{0,200}>", "\t"),
    (r"(?i)<sup>[^<>]{0,20}</sup>|</?[a-z][^<>]{0,300}>", ""),
    (
        r"(?i)\[/?(?:[biu]|url|size|color|font|spoiler|sblock|private|quote|code|center|ooc|hr)(?:=[^][]{0,200})?]",
        "",
    ),
    (r"\[([^][\n]{1,100})]\((?:https?:|/|#|\.)(?:[^()\s]|\([^()\s]{0,60}\)){0,300}\)", r"\1"),
    (r"\[\[(?:[^][|\n]{0,200}\|)?([^][|\n]{1,100})]]", r"\1"),
    (r"\\(?=[-+*_.()\[\]#|])", ""),
    # A save's footnote mark is no emphasis.
    (r"(?<!\*)\b((?:Fort|Ref|Will) [+-]\d\d?)\*(?=[,;\n]|$)", r"\1†"),
    (r"(?m)^```\w{0,12}$|(?<!\d)\*+|\*+(?!\d)|[_`]+|~~|\|\|", ""),
    (r"(?m)^(?: {0,8}(?:>+|#+|•|-(?= [A-Za-z])))+ ?|(?<= )(?:#{2,6}|>) ", ""),
    (r"(?m)^\|[-:| ]+$\n?", ""),
    (r"(?m)^\| ?|\|$", ""),
    (r" ?\| ?", "\t"),
    (r'(?m)(?:^|(?<=\t))"([^"\t\n]{0,2000})"(?=\t|$)', r"\1"),
    (r"[-=]{3,}|==", "\n"),
    ("--", "-"),
)
# PDFs leave a gap inside or after a ligature: `f lat-footed`, `fi re`.
_LIGATURE_GAP = re.compile(r"\b(f) (?=l[aeiouy]|ire)|\b((?:[Rr]e|de)?f[il]) (?=[a-z])")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]{2,30})-(?: {0,2}\n {0,8}| )(?=([a-z]{2}|[A-Z]))")
# Some text boxes drop a line break and put nothing in its place: `DefenseAC 15`.
_LOST_LINE_BREAK = re.compile(
    r"([A-Za-z][a-z]|[a-z]B|NSE|ICS)(?=(?:AC|DR|SQ|Init|Str|Fort|XP|[LNC][GNE]?) [-+\dA-Z]"
    r"|(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)[ -]"
    r"|(?<=[a-z])(?:DEFENSE|OFFENSE|TACTICS|STATISTICS|ECOLOGY|SPECIAL)|Defens[ei]|Offense|Tactics"
    r"|Statistics|Ecology|Environment|Special [AQ]|Spell-Like|Base [AS]|Hit Dice|Armor Class"
    r"|Speed|Melee|Ranged|Full Attack|Space|Saves"
    r"|Abilities|Feats|Skills|Languages|Weakness|Immune|Resist)"
)
_COMPOUND_STARTS = {"flat", "two", "one", "half", "low", "mind", "spell", "point", "blind", "non"}
# The dash after `At will` or `1/day` opens a list of spells.
_COMPOUND_STARTS |= {"will", "day", "week", "constant"}
_ENTITY = re.compile(r"&(?:#\d{1,6}|#x[0-9a-fA-F]{1,5}|[a-z]{2,8});")


def cleaned(text: str) -> str:
    return _without_markup(re.sub(_UNSHOWN, "", _with_plain_signs(text)))


def _with_plain_signs(text: str) -> str:
    for misread, sign in _MISREAD_SIGNS.items():
        text = text.replace(misread, sign)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = re.sub("\xad\r?\n", "", text)
    text = re.sub("(?<=[ﬁﬂ]) (?=[a-z])", "", text)
    for pattern, replacement in _SIGNS:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅓⅛])", " ", text)
    # Normalise only the forms that books use, since NFKC expands some characters eighteenfold.
    return re.sub("[\xa0¼-¾⅓⅛\u2000-\u200a\u202f\u3000ﬀ-ﬆ！-～]", _compatible, text)


def _without_markup(text: str) -> str:
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    text = _LIGATURE_GAP.sub(lambda gap: gap[1] or gap[2], text)
    return _LOST_LINE_BREAK.sub("\\1\n", _BROKEN_WORD.sub(_mended, text))


def _compatible(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", letter[0]).replace("⁄", "/")


def _mended(broken: re.Match[str]) -> str:
    is_compound = broken[1].lower() in _COMPOUND_STARTS or broken[2].isupper()
    return broken[1] + "-" * is_compound
