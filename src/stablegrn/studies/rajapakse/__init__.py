"""Rajapakse and Mundra (2011)."""
