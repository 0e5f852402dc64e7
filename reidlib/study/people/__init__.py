"""Tables with many rows per person: noticing them, and turning them into one row per person."""

from reidlib.study.people.derive import PerPerson, per_person
from reidlib.study.people.detect import suggest_people

__all__ = ["PerPerson", "per_person", "suggest_people"]
