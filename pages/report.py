"""Page 7: what do we put on file?"""

from reidlib.ui import layout
from reidlib.ui.assessment import run_assessment
from reidlib.ui.report.choices import limit_controls, with_chosen_parts
from reidlib.ui.report.files import report_files
from reidlib.ui.words import md

layout.heading(md("page.report"), md("report_page.lead"))
layout.require_tables()
limit_controls()
result = run_assessment()
reported = None if result is None else with_chosen_parts(result)
if reported is not None:
    report_files(reported)
layout.steps("report")
