"""The fast exact solver, for max-T composition only. It shares no mathematics with `reference`.

Its inputs are checked already: `Coded` arrays, or plain tables of integer ranks for the searches.
"""
