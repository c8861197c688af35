"""Simulated families of Kingdomania."""
