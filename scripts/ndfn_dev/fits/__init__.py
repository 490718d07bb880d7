"""What each family's polynomials approximate: a module a family, each with a list FITS."""
