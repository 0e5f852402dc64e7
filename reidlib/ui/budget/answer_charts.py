"""Charts of noisy answers, simulated or real."""

from __future__ import annotations

import re
from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from reidlib.palette import AMBER, BLUE, GREEN, INK, RISK
from reidlib.ui import charts
from reidlib.ui.words import chart, chart_text, plain

MOST_DRAWN = 30
_BIN = re.compile(r"\[([-0-9.]+), ([-0-9.]+)\)")


def key_label(key: object) -> str:
    if not isinstance(key, str):
        return plain("budget.other")
    return plain("budget.bin", low=found[1], high=found[2]) if (found := _BIN.fullmatch(key)) else key


def interval_chart(labels: Sequence[str], middle: pd.Series, low: pd.Series, high: pd.Series) -> go.Figure:
    """Return a row for each group: a dot for the answer, and a line for its 95% interval."""
    figure = charts.figure(height=110 + 26 * len(labels))
    rows = list(range(len(labels)))
    figure.add_scatter(
        x=middle.tolist(),
        y=rows,
        mode="markers",
        name=chart("budget.chart.noisy"),
        marker={"color": BLUE, "size": 10},
        error_x={"array": (high - middle).tolist(), "arrayminus": (middle - low).tolist(), "thickness": 2.5},
        hovertemplate="%{x:,.4~r}<extra></extra>",
        showlegend=True,
    )
    ticks = [chart_text(label if len(label) <= 40 else label[:39] + "…") for label in labels]
    figure.update_yaxes(
        tickvals=rows, ticktext=ticks, range=[len(rows) - 0.5, -0.5], zeroline=False, ticklabelstandoff=8
    )
    figure.update_xaxes(tickformat=",~r")
    return figure


def with_truth(figure: go.Figure, true: pd.Series) -> go.Figure:
    return figure.add_scatter(
        x=true.tolist(),
        y=list(range(len(true))),
        mode="markers",
        name=chart("budget.chart.true"),
        marker={"symbol": "line-ns", "size": 18, "line": {"color": RISK, "width": 3}},
        hovertemplate="%{x:,.4~r}<extra></extra>",
    )


def epsilon_chart(
    epsilons: Sequence[float], lines: dict[str, Sequence[float]], chosen: float, y_title: str
) -> go.Figure:
    """Return a line for each mechanism against epsilon, with the chosen epsilon marked."""
    figure = charts.figure(x_title=chart("budget.axis.epsilon"), y_title=y_title)
    for (name, values), colour in zip(lines.items(), (BLUE, AMBER), strict=False):
        label = chart(f"dp.mechanism.{name}")
        figure.add_scatter(x=list(epsilons), y=list(values), name=label, line_color=colour, showlegend=True)
    figure.add_vline(chosen, line_dash="dot", line_color=INK)
    return figure.update_xaxes(type="log", tickvals=[0.01, 0.1, 1, 10], tickformat="~g")


def clipping_chart(clipping: pd.DataFrame, chosen: float) -> go.Figure:
    figure = charts.figure(x_title=chart("budget.trial.high"), y_title=chart("budget.axis.error"))
    for name, colour in (("noise", BLUE), ("bias", GREEN)):
        label = chart(f"budget.chart.{name}")
        figure.add_scatter(x=clipping["bound"].tolist(), y=clipping[name].tolist(), name=label, line_color=colour)
    figure.add_vline(chosen, line_dash="dot", line_color=INK)
    return figure.update_xaxes(tickformat=",~r").update_yaxes(tickformat=",~r", rangemode="tozero")
