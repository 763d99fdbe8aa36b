"""A form for every verb of every game, made from the table of verbs."""

from .filling import Answers, Field
from .form import Form, InPlainWords, form_of
from .narrowing import CURED_BY_REVEALING, as_percent, price_in_words, price_of
from .options import ENTRIES_SEARCHED, STORY_ENTRIES, Option, Sitter, label_of
