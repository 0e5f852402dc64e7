"""Uniqueness: how many people of the original stand alone, before anything is done to it."""

from reidlib.ui import layout
from reidlib.ui.state import session
from reidlib.ui.unicity import view as unicity_view
from reidlib.ui.words import md

layout.heading(md("page.unicity"), md("unicity.lead"))
study = layout.require_raw()
raw = session().raw
assert raw is not None

person = unicity_view.choose_person(raw, study)
if person is not None:
    unicity_view.points_section(raw, person)
unicity_view.attributes_section(raw, study, person)
