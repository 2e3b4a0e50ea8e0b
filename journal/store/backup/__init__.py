"""Backups: making, reading and merging them, and salvaging a damaged journal."""
