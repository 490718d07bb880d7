"""How each family is checked: a module a family, each with a dict CHECKS."""
