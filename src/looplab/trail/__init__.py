"""The record of a run, taken at the wire, with its text and JSON forms."""
