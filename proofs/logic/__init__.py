"""What the proofs trust, besides the solvers: terms, their parameters, the rules, and SMT-LIB output."""
