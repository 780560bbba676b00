"""The fast exact solver for max_j O(a_ij, x_j) = b_i. It shares no mathematics with `reference`.

Its inputs are checked already: they are `Coded` arrays. Work is handed down through three levels, each
dearer than the last and each left with far fewer entries: the order of the codes (`frontier`), intervals of
floats (`filtering`), and exact arithmetic. Start reading at `operators` and `equation`.
"""
