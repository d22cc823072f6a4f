"""Fang, Wu and Hwang (2023)."""
