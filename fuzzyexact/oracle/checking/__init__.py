"""`check`: asking a program or a Python function, and reporting where it is wrong."""
