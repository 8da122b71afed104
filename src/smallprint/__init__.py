"""Smallprint reads terms of service: exact quotes and a provisional grade.

The names in `__all__` are the public API. Everything else is internal and may change.
"""

from smallprint.analysis.analyzer import Analyzer
from smallprint.analysis.questions.question import Question, QuestionError
from smallprint.errors import ModelError, SmallprintError
from smallprint.report import Answer, Document, Fact, Finding, Grade, GradeAccuracy, Passage, Report
from smallprint.telemetry import turn_off_telemetry

# This must run before any module imports the libraries that send telemetry.
turn_off_telemetry()

__all__ = [
    "Analyzer",
    "Answer",
    "Document",
    "Fact",
    "Finding",
    "Grade",
    "GradeAccuracy",
    "ModelError",
    "Passage",
    "Question",
    "QuestionError",
    "Report",
    "SmallprintError",
]
