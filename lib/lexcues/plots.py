"""The look of the book's figures, and the figures that several analyses share."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING

import matplotlib as mpl
import matplotlib.pyplot as plt
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

if TYPE_CHECKING:
    from lexcues.naming import NamingStudy
    from lexcues.stats import Gamm

# These stay distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PINK, SKY, RED = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
)
GREY = "#666666"


def use_style() -> None:
    """Give later matplotlib figures the book's size, colours and plain frames."""
    mpl.rcParams.update(
        {
            "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PINK, SKY, RED]),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlesize": "medium",
            "figure.constrained_layout.use": True,
            "figure.dpi": 130,
            "figure.figsize": (6.4, 3.6),
            "legend.frameon": False,
        }
    )


def agreement(study: "NamingStudy") -> Figure:
    """The paper's Fig. 2: each item's predicted and observed share of iambic responses."""
    figure, ax = plt.subplots(figsize=(5.2, 4.4))
    ax.axline((0, 0), slope=1, color=GREY, linewidth=0.8, linestyle=":")
    for two_readings, items in study.items.groupby("two_readings"):
        marker, name = ("^", "two readings") if two_readings else ("o", "one reading")
        ax.plot(items.predicted, items.observed, marker, markersize=3.5, alpha=0.6, label=name)
    if study.items.two_readings.any():
        ax.legend(loc="upper left")
    ax.set(
        title=f"{len(study.items)} items, {study.label}",
        xlabel=f"Predicted probability ({study.choices[1]})",
        ylabel=f"Share of responses ({study.choices[1]})",
        xlim=(-0.03, 1.03),
        ylim=(-0.03, 1.03),
    )
    return figure


def partial_effects(
    fit: "Gamm",
    labels: Mapping[str, str] | None = None,
    *,
    ylabel: str | None = None,
    axes: Sequence[Axes] | None = None,
) -> Sequence[Axes]:
    """A panel for each smoothed variable, with 95% bands and a tick for each value in the data.

    Args:
        labels: The variables to show, each with its axis label. By default, all.
        axes: Where to draw. By default, a new figure.
    """
    effects = fit.partial_effects
    labels = labels or {name: name for name in effects.variable}
    for name in set(labels).difference(effects.variable):
        raise ValueError(f"There is no smooth of {name!r}, only of {set(effects.variable)}.")
    if axes is None:
        size = (max(4.2, min(3.6 * len(labels), 8)), 3.1)
        axes = list(plt.subplots(1, len(labels), figsize=size, sharey=True, squeeze=False)[1][0])
    for ax, (name, label) in zip(axes, labels.items(), strict=True):
        curves = effects[effects.variable == name].groupby("term", sort=False)
        lines = []
        for (_, curve), style in zip(curves, cycle(["-", "--", ":", "-."])):
            lines += ax.plot(curve.value, curve.effect, style)
            colour = lines[-1].get_color()
            ax.fill_between(curve.value, curve.low, curve.high, color=colour, alpha=0.18, lw=0)
        if name in fit.data:
            values = fit.data[name].unique()
            ticks = {"transform": ax.get_xaxis_transform(), "color": GREY, "alpha": 0.4}
            ax.vlines(values, 0, 0.03, linewidth=0.5, **ticks)  # type: ignore[arg-type]
        ax.axhline(0, color=GREY, linewidth=0.8, linestyle=":")
        ax.set_xlabel(label, parse_math=False)
        if len(lines) > 1:
            for text in ax.legend(lines, curves["level"].first().tolist()).get_texts():
                text.set_parse_math(False)
    axes[0].set_ylabel(ylabel or f"Effect on {fit.formula.partition('~')[0].strip()}")
    return axes
