"""Fuzzy relational equations in exact rational arithmetic."""
