"""The dashboard: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from reidlib.ui import warm_up

# A script that sits beside `pages/` loses deep links to Streamlit's older page discovery, so the real one is elsewhere.
app = st.App(Path(warm_up.__file__).with_name("shell.py"), lifespan=warm_up.warm_up)
