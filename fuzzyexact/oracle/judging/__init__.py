"""The judge: the table of operations, and the verdict on one asserted answer."""
