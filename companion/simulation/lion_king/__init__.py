"""Simulated families of The Lion King."""
