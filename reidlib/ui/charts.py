"""One look for every chart. Pass a user's text through `words.chart_text` before it becomes a label."""

from __future__ import annotations

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from reidlib.palette import BLUE, GRID, INK, MUTED, SERIES
from reidlib.text import percent


def figure(*, x_title: str = "", y_title: str = "", height: int = 320) -> go.Figure:
    """Return an empty chart in the house style."""
    axis = {"gridcolor": GRID, "zerolinecolor": MUTED, "automargin": True, "fixedrange": True}
    axis_font = {"tickfont": {"color": INK, "size": 13}}
    return go.Figure(
        layout={
            "template": "none",
            "height": height,
            "margin": {"l": 8, "r": 16, "t": 16, "b": 8},
            "colorway": SERIES,
            "font": {"color": INK, "size": 14},
            "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.02, "x": 0},
            "xaxis": {**axis, **axis_font, "title": {"text": x_title, "font": {"color": INK}}},
            "yaxis": {**axis, **axis_font, "title": {"text": y_title, "font": {"color": INK}}},
        }
    )


def rate_bars(
    labels: Sequence[str], rates: Sequence[float], *, colours: Sequence[str] | str = BLUE, x_title: str = ""
) -> go.Figure:
    """Return horizontal bars of shares, the first on top, each with its value written beside it."""
    bars = figure(x_title=x_title, height=70 + 38 * len(labels))
    bars.add_bar(
        x=list(rates),
        y=list(range(len(labels))),
        orientation="h",
        marker_color=colours if isinstance(colours, str) else list(colours),
        text=[percent(rate) for rate in rates],
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    bars.update_yaxes(tickvals=list(range(len(labels))), ticktext=list(labels), autorange="reversed")
    bars.update_yaxes(showgrid=False, zeroline=False, ticklabelstandoff=8)
    bars.update_xaxes(tickformat=".3~%", range=[min([0, *rates]) * 1.2, max([*rates, 0.001]) * 1.15])
    return bars.update_layout(margin_r=32)


def show(chart: go.Figure, *, key: str) -> None:
    st.plotly_chart(chart, key=key, config={"displayModeBar": False})
