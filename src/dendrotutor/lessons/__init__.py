"""Traces and markings to documents. The teaching text lives here alone."""
