"""Simulated rigs and simulated players, for the tests, the benchmarks and the demo."""
