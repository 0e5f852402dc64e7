"""The dashboard: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

import reidlib

# A script that sits beside `pages/` loses deep links to Streamlit's older page discovery, so the real one is elsewhere.
app = st.App(Path(reidlib.__file__).resolve().parent / "ui" / "shell.py")
