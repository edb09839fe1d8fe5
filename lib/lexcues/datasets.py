"""The bundled tables. Their sources and licences are on the book's data page."""

import lzma
from collections.abc import Collection, Iterable, Mapping, Set
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

import numpy as np
import pandas as pd

from lexcues import downloads, languages, read, spelling
from lexcues.stats import families
from lexcues.stress import zipf_score
from lexcues.syllables import count as count_syllables

_STRESS_LANGUAGES = ("en", "it", "ru")


def stress_lexicon(
    language: str, *, syllables: int | Collection[int] | None = None
) -> pd.DataFrame:
    """Real words of two or more syllables that occur more than once in a million, without names.

    There is a row for each reading, so замок has two. The columns are ``word`` (as printed, with
    ё as е), ``stress`` (1 for the first syllable), ``lemma``, ``zipf``, ``syllables``,
    ``family`` (see `lexcues.stats.families`) and, for Russian, ``word_class``. Readings of one
    spelling share its Zipf score. The `miscounted_words` are not included.

    Args:
        language: ``"ru"`` for Russian, ``"en"`` for English or ``"it"`` for Italian.
        syllables: Keep only words of this length, or of these lengths.

    >>> stress_lexicon("ru", syllables=2).query("word == 'замок'").stress.tolist()
    [1, 2]
    """
    lexicon = _stress_lexicon(language)
    lexicon = lexicon[lexicon.syllables == lexicon.spoken].drop(columns="spoken")
    if syllables is None:
        return lexicon.reset_index(drop=True)
    lengths = syllables if isinstance(syllables, Collection) else [syllables]
    chosen = lexicon[lexicon.syllables.isin(list(lengths))]
    if chosen.empty:
        shortest, longest = lexicon.syllables.min(), lexicon.syllables.max()
        raise ValueError(f"The words have {shortest} to {longest} syllables, not {syllables!r}.")
    return chosen.reset_index(drop=True)


def miscounted_words(language: str) -> pd.DataFrame:
    """The words whose spelling suggests a number of ``syllables`` other than that ``spoken``.

    >>> miscounted_words("en").set_index("word").loc["idea", ["syllables", "spoken"]].tolist()
    [2, 3]
    """
    lexicon = _stress_lexicon(language)
    return lexicon[lexicon.syllables != lexicon.spoken].reset_index(drop=True)


def stress_lexicon_steps(language: str) -> pd.DataFrame:
    """What became of each frequent spelling when `stress_lexicon` was built, counted by length."""
    return _table(f"{_bundled(language)}_stress_steps.csv")


def fictitious_lexicon() -> pd.DataFrame:
    """The 30 invented words of Jouravlev and Lupker's Table 1: ``word``, ``stress`` and ``zipf``.

    The paper gives a frequency, five in a million, for *beltik* alone.
    """
    lexicon = _table("fictitious_stress.csv")
    return lexicon.assign(zipf=zipf_score(pd.to_numeric(lexicon.pop("per_million"))))


@cache
def known_words(language: str) -> Set[str]:
    """Every spelling that a nonword must keep away from, names included, as printed.

    These are all that wordfreq has met, typing errors included, and the forms in our dictionaries:
    those of up to three syllables for ``"ru"``, and of any length for ``"sr"``.
    """
    if language not in ("ru", "sr"):
        raise ValueError(f"There are lists of forms for 'ru' and 'sr', not {language!r}.")
    packed = _file(f"{language}_forms.txt.xz").read_bytes()
    # A dict's keys are a set that keeps its order, which makes them far quicker to run through.
    return dict.fromkeys(
        [*lzma.decompress(packed).decode().split(), *_frequencies(language)]
    ).keys()


def serbian_inflections() -> pd.DataFrame:
    """Serbian nouns, adjectives, verbs and pronouns: ``lemma``, ``tag``, ``form`` and ``zipf``.

    They are ekavian and in Latin script. Every form's spelling occurs in wordfreq, whose Zipf
    score counts all the words spelt that way in Serbian, Croatian and Bosnian. A doublet has a row
    for each form. The book's data page describes the tags.

    >>> serbian_inflections().query("lemma == 'junak' and tag == 'n.m.pl.nom'").form.tolist()
    ['junaci']
    """
    forms = _table("sr_inflections.csv.xz")
    return forms.assign(zipf=forms.form.map(zipf_scores("sh")))


def serbian_inflection_steps() -> pd.DataFrame:
    """How many rows each step of cleaning took out of `serbian_inflections`."""
    return _table("sr_inflections_steps.csv")


def english_trials() -> pd.DataFrame:
    """Real naming and lexical decision trials from Freeman et al. (2010), known as ``fhch2010``.

    ``task`` is "naming" or "lexdec", ``stimulus`` is "word" or "nonword", and ``rt`` is in
    milliseconds. ``frequency`` and ``density`` are the authors' "low" and "high" groups. Naming
    errors are not included.
    """
    return _table("fhch2010.csv")


def subtitle_counts_file() -> Path:
    """The path of ``sr_50k.txt``: counts of the 50,000 commonest words in Serbian subtitles.

    It is not bundled. It is taken from the folder named by ``LEXCUES_DATA`` if it is there, and
    otherwise downloaded once. Read it with ``read.frequencies(path, language="sr")``.
    """
    return downloads.fetch("sr_50k.txt")


def serbian_decisions() -> pd.DataFrame:
    """Real Serbian lexical decisions from SPAML, found or downloaded like the subtitle counts.

    Each ``word`` is a target in Latin script. After an unrelated prime, ``rt`` is its mean time as
    a z-score within readers, and ``ms`` in milliseconds. A target that the study used twice has the
    mean of its rows.
    """
    columns = {"word": "sr_target", "rt": "avgZ_RT_unrelated"}
    table = read.items(downloads.fetch("sr_priming.csv"), language="sr", columns=columns)
    table = table.rename(columns={"avgRT_unrelated": "ms"})
    return table.groupby("word", as_index=False)[["rt", "ms"]].mean()


def english_naming() -> pd.DataFrame:
    """Real item means from your own export of the English Lexicon Project, ``elp_items.csv``.

    It must be in the folder named by ``LEXCUES_DATA``. The columns are ``word``, ``typed`` (names
    have a capital), the naming ``rt`` and ``accuracy``, ``per_million`` in subtitles, the number of
    ``spoken`` syllables, and ``pronunciation``, in which ``"`` precedes the main stress.
    """
    names = {
        "I_NMG_Mean_Accuracy": "accuracy",
        "SUBTLWF": "per_million",
        "NSyll": "spoken",
        "Pron": "pronunciation",
    }
    path = downloads.fetch("elp_items.csv")
    table = read.items(path, columns={"rt": "I_NMG_Mean_RT"}, decimal=".")
    if missing := [name for name in names if name not in table]:
        raise ValueError(f"{path.name} lacks the columns {missing}. Export it again with them.")
    return table[["word", "typed", "rt", *names]].rename(columns=names)


def vocabulary(language: str) -> pd.Series:
    """The `zipf_scores` of the words spelt only in a bundled language's letters, commonest first.

    >>> vocabulary("sr").index[0]
    'je'
    """
    scores = zipf_scores(language).sort_values(ascending=False, kind="stable")
    return scores[scores.index.map(languages.resolve(language).letters.issuperset)]


def sample_file(name: str) -> Path:
    """The path of one of the small files that the template notebooks read by default."""
    folder = Path(str(_file("samples")))
    if not (folder / name).is_file():
        raise ValueError(f"The samples are {sorted(path.name for path in folder.iterdir())}.")
    return folder / name


def zipf_scores(language: str, words: Iterable[str] | None = None) -> pd.Series:
    """Zipf scores from wordfreq, by spelling as printed: ещё and еще are added together.

    Args:
        language: A code, such as ``"ru"`` or ``"en"``.
        words: The words to look up; one that wordfreq lacks scores 0. By default, all it has.
    """
    frequency = _frequencies(language)
    if words is None:
        words, shares = list(frequency), list(frequency.values())
    else:
        words, plain = list(words), str.maketrans(dict(_printed_as(language)))
        alphabet = languages.LANGUAGES.get(language)
        spelt = (spelling.normalise(word, alphabet).translate(plain) for word in words)
        shares = [frequency.get(word, 1e-9) for word in spelt]
    scores = zipf_score(1e6 * np.array(shares)).round(2)  # wordfreq is exact to two decimals
    return pd.Series(scores, pd.Index(words, name="word"), name="zipf")


@cache
def _frequencies(language: str) -> dict[str, float]:
    import wordfreq  # slow to import, and only needed here

    if language == "sr":
        return _frequencies("sh")  # wordfreq pools Serbian with Croatian and Bosnian
    if language not in wordfreq.available_languages():
        raise ValueError(f"wordfreq has no {language!r}. Give your lexicon a zipf column instead.")
    frequency = dict(wordfreq.get_frequency_dict(language))
    for letter, replacement in _printed_as(language).items():
        for word in [word for word in frequency if letter in word]:
            plain = word.replace(letter, replacement)
            frequency[plain] = frequency.get(plain, 0) + frequency.pop(word)
    return frequency


@cache
def _stress_lexicon(language: str) -> pd.DataFrame:
    lexicon = _table(f"{_bundled(language)}_stress.csv")
    lexicon.insert(3, "zipf", lexicon.word.map(zipf_scores(language)))
    lexicon["syllables"] = count_syllables(lexicon.word, language)
    spoken = lexicon.get("spoken", lexicon.syllables)
    return lexicon.assign(family=families(lexicon.word, lexicon.lemma), spoken=spoken)


def _printed_as(language: str) -> Mapping[str, str]:
    return languages.LANGUAGES[language].printed_as if language in languages.LANGUAGES else {}


def _bundled(language: str) -> str:
    if language not in _STRESS_LANGUAGES:
        raise ValueError(f"There are stress lexicons for {_STRESS_LANGUAGES}, not {language!r}.")
    return language


def _table(name: str) -> pd.DataFrame:
    with _file(name).open("rb") as file:
        return pd.read_csv(
            file, keep_default_na=False, compression="xz" if name.endswith("xz") else None
        )


def _file(name: str) -> Traversable:
    return files("lexcues.data") / name
