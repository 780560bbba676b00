"""Searches over tables of integer ranks. They hold no degrees, so the exact and the float side share them."""
