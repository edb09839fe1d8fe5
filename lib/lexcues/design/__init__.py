"""Stimuli and simulated readers. The same seed always gives the same result."""

from lexcues.design.difficulty import candidates, lemma_zipf, matched_pairs
from lexcues.design.readers import Readers, simulate_decisions, simulate_naming
from lexcues.design.recombination import nonwords
from lexcues.design.stimuli import matched_words, trial_list
from lexcues.lexicality import Shortfall

__all__ = [
    "Readers",
    "Shortfall",
    "candidates",
    "lemma_zipf",
    "matched_pairs",
    "matched_words",
    "nonwords",
    "simulate_decisions",
    "simulate_naming",
    "trial_list",
]
