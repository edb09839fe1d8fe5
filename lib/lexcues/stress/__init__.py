"""Stress assignment as Bayesian inference (Jouravlev & Lupker, 2015)."""

from lexcues.stress.cues import Cue
from lexcues.stress.equations import lexical_reliance, likelihood, mixture, update, zipf_score
from lexcues.stress.general import BayesLearner
from lexcues.stress.model import StressModel

__all__ = [
    "BayesLearner",
    "Cue",
    "StressModel",
    "lexical_reliance",
    "likelihood",
    "mixture",
    "update",
    "zipf_score",
]
