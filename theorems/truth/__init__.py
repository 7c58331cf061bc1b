"""Exact laws and optima by a second derivation, which never runs the reference code."""
