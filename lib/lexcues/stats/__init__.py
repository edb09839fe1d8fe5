"""The papers' statistics. Only the mixed models and GAMMs need R."""

from lexcues.stats.additive import Gamm, compare, gamm, latency_gamm
from lexcues.stats.agreement import association, contingency, correlation
from lexcues.stats.mixed import binary_model, latency_model, mixed_model, report
from lexcues.stats.preparation import join_items, ranked, trim, who_responded
from lexcues.stats.scoring import belief_in, calibration, clustered_mean, families, folds, scores

__all__ = [
    "Gamm",
    "association",
    "belief_in",
    "binary_model",
    "calibration",
    "clustered_mean",
    "compare",
    "contingency",
    "correlation",
    "families",
    "folds",
    "gamm",
    "join_items",
    "latency_gamm",
    "latency_model",
    "mixed_model",
    "ranked",
    "report",
    "scores",
    "trim",
    "who_responded",
]
