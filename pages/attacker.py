"""Page 3: what does the attacker know?"""

from reidlib.ui import layout
from reidlib.ui.attacker.cards import attacker_cards
from reidlib.ui.attacker.expert_panel import expert_panel
from reidlib.ui.words import md

layout.heading(md("attacker.title"), md("attacker.lead"))
tables, study = layout.require_tables()
attacker_cards(study)
expert_panel(tables, study)
layout.steps("attacker")
