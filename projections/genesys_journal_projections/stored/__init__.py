"""Stored projections: rows that follow the log, so that a question about years of play reads no event."""

from .projection import Projection, SessionProjection
