"""The formulas of `fuzzyexact.reference`, proved for matrices of every size. See docs/proofs.md."""
