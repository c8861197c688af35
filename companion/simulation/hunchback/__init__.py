"""Simulated families of Hunchback."""
