"""The operations, with a module for each topic. `judging.operations` joins their tables."""
