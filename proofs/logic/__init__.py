"""What the proofs trust, besides the solvers and the package's terms: binders, parameters and rules."""
