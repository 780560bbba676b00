"""The fast exact solver, for max-T composition only. It shares no mathematics with `reference`.

Its inputs are checked already: they are `Coded` arrays.
"""
