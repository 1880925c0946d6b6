"""Benchmarks, each a module with a docstring, `add_arguments(parser)` and `run(bench, args)`."""
