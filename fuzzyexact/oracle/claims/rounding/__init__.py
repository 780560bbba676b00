"""Claims about inputs that were rounded for print.

`ranges` says what each printed number can stand for. `search` looks within those ranges for inputs that make
a product right, and `systems` builds the claims about equations on that. `questions` puts a claim to
them, and writes the inputs that were found as the user would.
"""
