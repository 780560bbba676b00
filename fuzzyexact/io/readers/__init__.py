"""Readers of pasted text and of files."""
