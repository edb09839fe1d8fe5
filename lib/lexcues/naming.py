"""The analysis of a naming experiment, as in Jouravlev and Lupker's Experiments 1 and 2."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from lexcues import languages, russian, spelling, stats, syllables
from lexcues.languages import Language
from lexcues.stats.r_session import Slopes
from lexcues.stress import StressModel

_TIMED = "expected stress"


def covariates(
    words: Iterable[str], language: str | Language, lexicon: pd.DataFrame | None = None
) -> pd.DataFrame:
    """The paper's covariates for each word.

    ``length`` counts letters and ``onset`` the consonants before the first vowel. ``first_sound``
    is the manner of the first sound in Russian, and the first letter in other languages. ``zipf``,
    a log frequency, is added if the lexicon has it.

    >>> covariates(["страна"], "ru").to_numpy().tolist()[0]
    [6, 3, 'voiceless fricative']
    """
    words, language = list(words), languages.resolve(language)
    printed = spelling.printed(words, language)
    sounds = russian.FIRST_SOUNDS if language.name == "Russian" else {}
    syllables.count(words, language)  # refuses a word with no vowel
    onsets = (language.nucleus.split(word, maxsplit=1)[0] for word in printed)
    table = pd.DataFrame(
        {
            "length": map(len, printed),
            "onset": [len(language.consonant.findall(onset)) for onset in onsets],
            "first_sound": [sounds.get(word[0], word[0]) for word in printed],
        },
        pd.Index(words, name="item"),
    )
    if lexicon is not None and "zipf" in lexicon:
        zipf = lexicon.zipf.groupby(np.array(spelling.printed(lexicon.word, language))).max()
        table.insert(0, "zipf", zipf.reindex(printed).to_numpy())
    return table


def lexicon_check(model: StressModel, lexicon: pd.DataFrame) -> pd.DataFrame:
    """How well the model's cues predict a lexicon with lemmas held out, for each word length.

    Words are held out instead if there is no ``lemma`` column. ``commonest`` is the accuracy of
    always choosing the commonest stress. A length with only one lemma cannot be tested.
    """
    printed = spelling.printed(lexicon.word, model.language)
    table = lexicon.assign(
        syllables=syllables.count(printed, model.language),
        family=stats.families(printed, lexicon.get("lemma", printed)),
    )
    by_length = table.groupby("syllables")
    commonest = by_length.stress.agg(lambda stress: stress.value_counts(normalize=True).max())
    tested = table[by_length.family.transform("nunique") > 1]
    held_out = clone(model).fit(tested.word, tested.stress).held_out(by=tested.family)
    scores = stats.scores(held_out, tested.stress).groupby(tested.syllables.to_numpy()).mean()
    return pd.DataFrame({"words": by_length.size(), "commonest": commonest}).join(scores)


class NamingStudy:
    """A table of naming trials, set beside a model's predictions.

    Args:
        trials: From `lexcues.read.trials`, with the ``stress`` that each reader produced. If that
            column is absent, words are taken to have had their usual stress, and only
            `latency_model` can be used.
        model: A fitted `StressModel`.
        lexicon: For words, the table that gives their ``stress`` and ``zipf``. For nonwords, None.
        syllable: Choices are scored as stress on this syllable or elsewhere. With disyllables the
            default asks whether a response is iambic.
        rt_range: Times outside these limits, in milliseconds, are taken for faults of the voice
            key. Like trials that are not ``correct``, they count for stress but not for latency.

    Attributes:
        has_stresses: Whether the trials say which stress was produced.
        label: Who responded, such as "34 simulated readers", for titles.
        items: Each item's covariates, the ``predicted`` and ``observed`` share of stress on that
            syllable, its number of ``responses``, and whether it has ``two_readings``.
        trials: The trials that could be used, with the ``posterior`` of the stress produced and
            whether it was ``expected``, and its ``outcome``. A word's expected stress is that of
            its most frequent reading (either, if they tie), and a nonword's is the likelier one.
        left_out: The items that could not be used, each with the reason and number of trials.
    """

    def __init__(
        self,
        trials: pd.DataFrame,
        model: StressModel,
        lexicon: pd.DataFrame | None = None,
        *,
        syllable: int = 2,
        rt_range: tuple[float, float] = (200, 3000),
    ) -> None:
        self.has_stresses = "stress" in trials or lexicon is None
        for name in {"subject", "item", "rt", *["stress"] * self.has_stresses}.difference(trials):
            raise ValueError(
                f"The trials have no {name!r} column. Name yours with read.trials(..., "
                f"columns={{{name!r}: 'its name'}}). 'stress' is the syllable the reader stressed."
            )
        self._syllable, self._are_words = syllable, lexicon is not None
        self._dropped = trials.attrs.get("dropped", {})
        readings = None if lexicon is None else _readings(lexicon, model.language)
        if readings is not None and not self.has_stresses:
            trials = trials.assign(stress=_usual_stresses(trials["item"], readings))
        trials = self._usable(trials, model, readings)
        words = pd.Index(trials["item"].unique()).sort_values()
        posterior = model.posterior(words)
        if syllable not in posterior:
            raise ValueError(f"The model has no syllable {syllable}.")
        _check_responses(trials, model.language)

        if readings is None:
            highest = posterior.round(12).eq(posterior.round(12).max(axis=1), axis=0)
            expected = highest.mul(highest.sum(axis=1) == 1, axis=0)
            two_readings = False
        else:
            frequencies = readings.loc[spelling.printed(words, model.language)].set_axis(words)
            expected = _intended(frequencies, model.language)
            two_readings = frequencies.count(axis=1) > 1
        self._expected_posterior = (posterior * expected).sum(axis=1)
        described = covariates(words, model.language, lexicon)
        self._covariates = list(described.columns)

        produced = trials.stress.fillna(0).astype(int)
        self.trials = trials.drop(columns=self._covariates, errors="ignore").join(
            described, on="item"
        )
        self.trials["posterior"] = stats.belief_in(posterior.loc[trials["item"]], produced)
        self.trials["expected"] = stats.belief_in(expected.loc[trials["item"]], produced) > 0
        self._coded = trials.stress.notna()
        self.trials["outcome"] = np.select(
            [
                ~self._coded,
                ~self.trials.expected,
                ~trials.get("correct", self._coded).fillna(True).astype(bool),
                ~trials.rt.between(*rt_range),
            ],
            ["stress not coded", "other stress", "marked incorrect", "time out of range"],
            _TIMED,
        )
        responses = (produced[self._coded] == syllable).groupby(trials["item"])
        self.items = described.assign(
            predicted=posterior[syllable],
            observed=responses.mean() if self.has_stresses else np.nan,
            responses=responses.size(),
            two_readings=two_readings,
        )
        self.label = stats.who_responded(trials)
        are_disyllables = syllable == 2 and set(syllables.count(words, model.language)) == {2}
        self.choices = (
            ("trochaic", "iambic") if are_disyllables else ("other", f"syllable {syllable}")
        )

    def accounting(self) -> pd.Series:
        """What became of every trial."""
        counts = self.left_out.groupby("reason").trials.sum().add_prefix("item left out: ")
        own = self.trials.outcome.value_counts(ascending=True)
        dropped = {f"row dropped: {reason}": n for reason, n in self._dropped.items()}
        return pd.Series({**dropped, **counts, **own}, name="trials").rename_axis("outcome")

    def agreement(self) -> pd.DataFrame:
        """The correlation and the classification, and both again without two-reading words."""
        self._need_stresses()
        subsets = {"all items": self.items}
        if self.items.two_readings.any():
            subsets["one reading only"] = self.items[~self.items.two_readings]
        rows = {}
        for name, items in subsets.items():
            table = stats.contingency(items.predicted, items.observed)
            r = stats.correlation(items.predicted, items.observed).rename({"p": "p_r"})
            classified = stats.association(table).rename({"items": "classified", "p": "p_chi2"})
            rows[name] = {**r, "ties": table.attrs["ties"], **classified}
        counts = dict.fromkeys(["items", "df", "ties", "classified", "correct"], int)
        return pd.DataFrame(rows).T.astype(counts).rename_axis("subset")

    def contingency(self) -> pd.DataFrame:
        """The paper's Table 2: most readers' choice against the predicted one."""
        self._need_stresses()
        return stats.contingency(self.items.predicted, self.items.observed, labels=self.choices)

    def latency_model(self, *, extra: Sequence[str] = (), **options: Any) -> pd.DataFrame:
        """The paper's model of naming time, on the trials with the expected stress.

        Its predictors are the ``posterior`` and those `covariates` that vary.

        Args:
            extra: More predictors, from the columns of the trials.
            options: ``slopes``, ``order``, ``previous`` and ``log``, as in
                `lexcues.stats.latency_model`.
        """
        timed = self.trials.outcome == _TIMED
        predictors = ["posterior", *self._varying(self.trials[timed]), *extra]
        return stats.latency_model(self.trials, predictors, keep=timed, **options)

    def choice_model(self, *, slopes: Slopes | None = None) -> pd.DataFrame:
        """A binomial model of each choice on the model's ``log_odds`` for it.

        Readers who follow the posterior exactly have an intercept of 0 and a slope of 1.
        Probabilities are kept between 0.001 and 0.999, since certainty has no log odds.
        """
        self._need_stresses()
        trials = self.trials[self._coded]
        predicted = trials["item"].map(self.items.predicted).clip(0.001, 0.999)
        trials = trials.assign(
            choice=trials.stress == self._syllable, log_odds=np.log(predicted / (1 - predicted))
        )
        return stats.binary_model(trials, "choice", ["log_odds"], slopes=slopes)

    def error_model(self, *, slopes: Slopes | None = None) -> pd.DataFrame:
        """A binomial model of stress errors on the ``posterior`` of the expected stress.

        It takes words with one reading, and adds frequency and length. The predictors are centred,
        without which the fit often fails to converge.
        """
        self._need_stresses()
        if not self._are_words:
            raise ValueError("A nonword has no wrong stress. Use choice_model.")
        trials = self.trials[self._coded & ~self.trials["item"].map(self.items.two_readings)]
        trials = trials.assign(
            error=~trials.expected, posterior=trials["item"].map(self._expected_posterior)
        )
        others = [name for name in self._varying(trials) if name in ("zipf", "length")]
        predictors = ["posterior", *others]
        trials[predictors] -= trials[predictors].mean()
        return stats.binary_model(trials, "error", predictors, slopes=slopes)

    def _need_stresses(self) -> None:
        if not self.has_stresses:
            raise ValueError("This needs a 'stress' column: the syllable that the reader stressed.")

    def _varying(self, trials: pd.DataFrame) -> list[str]:
        varying = [name for name in self._covariates if trials[name].nunique() > 1]
        if "zipf" in varying and trials.zipf.isna().any():
            unknown = trials["item"][trials.zipf.isna()].unique().tolist()
            raise ValueError(f"The lexicon has no frequency for {unknown}. Give them a Zipf score.")
        return varying

    def _usable(
        self, trials: pd.DataFrame, model: StressModel, readings: pd.DataFrame | None
    ) -> pd.DataFrame:
        responses = trials.groupby("item").stress.count()
        reasons = {}
        for item, count in responses.items():
            try:
                (printed,) = spelling.printed([item], model.language)
                (length,) = syllables.count([item], model.language)
            except ValueError:
                reasons[item] = "not a word of the language's letters"
                continue
            if length not in model.lengths_:
                reasons[item] = "no word of its length in the lexicon"
            elif readings is not None and printed not in readings.index:
                reasons[item] = "not in the lexicon"
            elif not count:
                reasons[item] = "no stress coded"
        self.left_out = pd.DataFrame(
            {
                "reason": pd.Series(reasons, dtype=str),
                "trials": trials["item"].value_counts()[list(reasons)],
            }
        ).rename_axis("item")
        if len(reasons) == len(responses):
            raise ValueError(
                f"No item can be analysed. For example: {dict(list(reasons.items())[:3])}. "
                "For nonwords, give no lexicon."
            )
        return trials[~trials["item"].isin(reasons)].reset_index(drop=True)


def _readings(lexicon: pd.DataFrame, language: str | Language) -> pd.DataFrame:
    """Each spelling's Zipf score by stress: NaN for no such reading, 0 for an unknown frequency."""
    zipf = lexicon.zipf.fillna(0) if "zipf" in lexicon else 0
    table = lexicon.assign(word=spelling.printed(lexicon.word, language), zipf=zipf)
    return table.groupby(["word", "stress"]).zipf.max().unstack()


def _usual_stresses(items: pd.Series, readings: pd.DataFrame) -> pd.Series:
    """Each item's most frequent stress, or nothing if it is unknown or two are equally frequent."""
    is_usual = readings.eq(readings.max(axis=1), axis=0)
    return items.map(is_usual[is_usual.sum(axis=1) == 1].idxmax(axis=1)).astype("Int64")


def _intended(frequencies: pd.DataFrame, language: str | Language) -> pd.DataFrame:
    """The reading that an item's own mark picks, or else its most frequent."""
    intended = frequencies.eq(frequencies.max(axis=1), axis=0)
    for item in frequencies.index:
        if mark := spelling.marked_stress(item, language):
            intended.loc[item] = intended.columns == mark
    return intended


def _check_responses(trials: pd.DataFrame, language: str | Language) -> None:
    lengths = np.array(syllables.count(trials["item"], language))
    impossible = (trials.stress < 1) | (trials.stress > lengths)
    for trial in trials[impossible.fillna(False)].head(1).itertuples():
        raise ValueError(
            f"Subject {trial.subject} has stress {trial.stress} for {trial.item!r}, which has no "
            "such syllable. Number the syllables from 1, and leave a failed trial blank."
        )
