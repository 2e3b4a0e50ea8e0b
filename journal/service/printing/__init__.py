"""Recaps and the other things that are printed."""
