"""Checks judge what a student's code does. The notebook and the grader call the same ones."""
