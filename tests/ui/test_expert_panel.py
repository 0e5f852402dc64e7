from tests.ui.app import open_page, session_of, settle, text_of


def test_the_panel_runs_an_attack_and_marks_it_a_lower_bound_under_blocking():
    app = open_page("attacker", sample="patients")
    assert session_of(app).study.expert is None and not app.metric

    app.toggle(key="expert-use-en").set_value(True)
    assert "Your attack picks out" in text_of(settle(app))
    assert "reidlib.score_multi(" in app.code[0].value and app.get("plotly_chart")

    app.radio(key="expert-blocking-en").set_value("keys")
    assert "Blocking needs a column" in text_of(settle(app))
    app.radio(key="expert-blocking-en").set_value("top_k")
    assert [metric.label for metric in settle(app).metric][:2] == [
        "Success rate (lower bound)",
        "Recall of the blocking",
    ]

    for on in (False, True):
        app.toggle(key="expert-use-en").set_value(on)
        settle(app)
    assert session_of(app).study.expert.blocking == "top_k"
