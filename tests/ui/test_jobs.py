"""Background work: never stale, cancellable, and never a traceback."""

import threading

from streamlit.testing.v1 import AppTest

from tests.ui.app import settle, text_of


def page():
    import streamlit as st

    from reidlib.problems import refusal
    from reidlib.ui import jobs

    token, gate = st.session_state["token"], st.session_state["gate"]

    def work(progress):
        while not gate.wait(0.01):
            progress.reach(0.5)
        if token == "refused":
            raise refusal("several_links")
        if token == "faulty":
            raise KeyError("a secret cell")
        return f"answer for {token}"

    st.text(jobs.compute("job", token, work, wait=0))


def started(token, *, held=False):
    app = AppTest.from_function(page, default_timeout=60)
    app.session_state["token"], app.session_state["gate"] = token, threading.Event()
    if held:
        return app.run()
    app.session_state["gate"].set()
    return settle(app)


def test_a_result_is_not_shown_under_other_choices():
    app = started("first")
    assert "answer for first" in text_of(app)

    app.session_state["token"] = "second"
    app.session_state["gate"].clear()
    assert "answer" not in text_of(app.run())
    app.session_state["gate"].set()
    assert "answer for second" in text_of(settle(app))


def test_cancelled_work_stays_cancelled_until_it_is_asked_for_again():
    app = started("slow", held=True)

    assert "You cancelled" in text_of(app.button(key="cancel-job").click().run().run())
    app.session_state["gate"].set()
    app.button(key="again-job").click()
    assert "answer for slow" in text_of(settle(app))


def test_a_refusal_is_a_sentence():
    assert "Give only one of" in text_of(started("refused"))


def test_a_fault_is_a_sentence_and_its_message_reaches_neither_page_nor_log(caplog):
    shown = text_of(started("faulty"))

    assert "A fault in reidlib (KeyError)" in shown and "KeyError at" in caplog.text
    assert "KeyError: 'a secret cell'" not in shown + caplog.text
