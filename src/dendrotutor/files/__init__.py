"""Tables, matrices and exercises in; JSON, Newick, CSV and SciPy's matrix out."""
